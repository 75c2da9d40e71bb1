"""Check: anyone's text, held against its data."""

from functools import partial

import gradio as gr

from d2t.engine import Engine
from d2t.ui import markup, views
from d2t.ui.assets import examples
from d2t.ui.editors import one_record
from d2t.ui.events import Panel, Updates, example_buttons, on_example, on_run, require_text


def build(engine: Engine) -> None:
    samples = examples("check")
    with gr.Row(elem_classes="workspace"):
        with gr.Column(min_width=320):
            buttons = example_buttons(samples)
            label = "Data, in any notation or as a CSV header and one row"
            data = gr.Textbox(samples[0].data, label=label, lines=4, max_lines=12, elem_classes="notation")
            text = gr.Textbox(samples[0].text, label="Text", lines=4, max_lines=12, elem_classes="prose-input")
            run = gr.Button("Check", variant="primary")
        with gr.Column(min_width=320):
            panel = Panel(markup.hint("check"))

    def check(given: str, claim: str) -> Updates:
        return {panel.html: views.verdict(engine.check(one_record(given or ""), require_text(claim or "")))}

    run_on = partial(on_run, handler=check, inputs=[data, text], panel=panel)
    run_on(run.click)
    on_example(buttons, lambda example: {data: example.data, text: example.text}, [data, text], run_on)
