"""Parse: a text or a file of texts, and the data found in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import gradio as gr

from d2t import files
from d2t.engine import Engine
from d2t.formats import as_notation
from d2t.results import Parsed
from d2t.ui import markup, views
from d2t.ui.assets import Example, examples
from d2t.ui.events import (
    Panel,
    Trigger,
    Updates,
    example_buttons,
    on_example,
    on_run,
    reporter,
    require_size,
    require_text,
)

_FORMATS = [("Graph", "graph"), ("Triples", "triples"), ("Table", "table"), ("Meaning representation", "mr")]


@dataclass(frozen=True, slots=True)
class Found:
    """The latest results, with the fields that were asked for."""

    results: Sequence[Parsed]
    fields: Sequence[str]


@dataclass(frozen=True, slots=True)
class ParseTab:
    text: gr.Textbox
    to: gr.Radio
    fields: gr.Textbox
    send: gr.Button
    found: gr.State
    run_on: Callable[[Trigger], None]


def build(engine: Engine) -> ParseTab:
    samples = examples("parse")
    with gr.Row(elem_classes="workspace"):
        with gr.Column(min_width=320):
            buttons = example_buttons(samples)
            text = gr.Textbox(samples[0].text, label="Text", lines=6, max_lines=16, elem_classes="prose-input")
            to = gr.Radio(_FORMATS, value=samples[0].to, label="Format")
            fields = gr.Textbox(label="Fields to extract (optional)", placeholder="name, city, price", max_lines=1)
            with gr.Row(elem_classes="actions"):
                run = gr.Button("Parse", variant="primary", min_width=0)
                upload = gr.UploadButton("Upload texts", min_width=0)
            gr.HTML(markup.note("Upload a .txt file, or a table with a “text” column."), apply_default_css=False)
        with gr.Column(min_width=320):
            panel = Panel(markup.hint("parse"))
            data = gr.Textbox(
                label="Notation",
                max_lines=8,
                interactive=False,
                buttons=["copy"],
                visible=False,
                elem_classes="notation",
            )
            send = gr.Button("Describe this data →", size="md", visible=False, elem_classes="send")
            panel.extras += [data, send]
    found = gr.State()

    def parse(texts: Sequence[files.Text], name: str, listed: str) -> Updates:
        columns, notation = files.comma_list(listed or ""), as_notation(name)
        progress = reporter("Parsing", len(texts))
        parsed = engine.parse([item.text for item in texts], to=notation, fields=columns, progress=progress)
        results = [replace(r, record=replace(r.record, id=item.id)) for r, item in zip(parsed, texts, strict=True)]
        has_facts = any(result.record.facts for result in results)
        return {
            panel.html: views.parses(results, notation, columns),
            data: gr.update(value="\n".join(result.data for result in results), visible=has_facts),
            send: gr.update(visible=has_facts),
            found: Found(results, columns),
        }

    def parse_text(typed: str, name: str, listed: str) -> Updates:
        return parse([files.Text("1", require_text(typed or ""))], name, listed)

    def parse_file(path: str, name: str, listed: str) -> Updates:
        texts, notes = files.read_texts(files.open_source(path, files.Choices(first_sheet=True)))
        require_size(rows=len(texts), characters=max(len(item.text) for item in texts))
        updates = parse(texts, name, listed)
        return updates | {panel.html: "".join(map(markup.note, notes)) + updates[panel.html]}

    def fill(example: Example) -> Updates:
        return {text: example.text, to: example.to, fields: example.fields}

    run_on = partial(on_run, handler=parse_text, inputs=[text, to, fields], panel=panel, outputs=[found])
    run_on(run.click)
    run_on(fields.submit)
    on_run(upload.upload, parse_file, [upload, to, fields], panel, [found])
    on_example(buttons, fill, [text, to, fields], run_on)
    return ParseTab(text, to, fields, send, found, run_on)
