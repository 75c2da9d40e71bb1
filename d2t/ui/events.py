"""How the tabs attach their handlers: privately, one model call at a time, with mistakes shown in place."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import gradio as gr
from gradio.blocks import Block

from d2t.errors import UserError
from d2t.ui import markup
from d2t.ui.assets import Example

Updates = dict[Block, Any]
Trigger = Callable[..., Any]

MODEL_QUEUE = "model"
MAX_ROWS = 2000
MAX_CHARACTERS = 50_000
# On a phone a result lands below the editor, out of sight.
_REVEAL = """watch("value", () => {
    if (element.getBoundingClientRect().top > innerHeight * 0.7) element.scrollIntoView({behavior: "smooth"});
});"""


class Panel:
    """The place where a result appears, with the controls that make sense only while there is one."""

    def __init__(self, content: str) -> None:
        self.html = gr.HTML(content, elem_classes="result", apply_default_css=False, js_on_load=_REVEAL)
        self.extras: list[Block] = []

    @property
    def outputs(self) -> list[Block]:
        return [self.html, *self.extras]

    def refusal(self, error: UserError) -> Updates:
        return {self.html: markup.error(str(error))} | {block: gr.update(visible=False) for block in self.extras}


def on_run(
    trigger: Trigger,
    handler: Callable[..., Updates],
    inputs: Sequence[Block],
    panel: Panel,
    outputs: Sequence[Block] = (),
) -> None:
    """Run a handler that uses the model. This is where a user's mistake becomes a message."""

    def run(*values: Any) -> Updates:
        try:
            return handler(*values)
        except UserError as error:
            return panel.refusal(error)

    trigger(
        run,
        list(inputs),
        [*panel.outputs, *outputs],
        api_visibility="private",
        concurrency_id=MODEL_QUEUE,
        show_progress_on=panel.html,
        # By default Gradio drops a click or an upload until the last run has ended, which is after its result shows.
        trigger_mode="always_last",
    )


def on_edit(trigger: Trigger, handler: Callable[..., Any], inputs: Sequence[Block], outputs: Sequence[Block]) -> Any:
    """Run a quick handler, which does not wait for the model. Its `then` chains a further one."""
    return trigger(
        handler,
        list(inputs),
        list(outputs),
        api_visibility="private",
        show_progress="hidden",
        trigger_mode="always_last",
    )


def example_buttons(examples: Sequence[Example]) -> list[tuple[gr.Button, Example]]:
    with gr.Row(elem_classes="examples"):
        return [(gr.Button(example.label, size="sm", scale=0, min_width=0), example) for example in examples]


def on_example(
    buttons: Sequence[tuple[gr.Button, Example]],
    fill: Callable[[Example], Updates],
    editors: Sequence[Block],
    run_on: Callable[[Trigger], None],
) -> None:
    """A click fills the editors, and then runs them."""
    for button, example in buttons:
        run_on(on_edit(button.click, partial(fill, example), [], editors).then)


def reporter(label: str, total: int) -> Callable[[int], None]:
    """A `progress` callback that moves the bar of the running handler."""
    bar, done = gr.Progress(), 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        bar((done, total), desc=label, unit="done")

    return advance


def require_size(rows: int = 0, characters: int = 0) -> None:
    """Everyone who has the page open waits in one queue, so no one job may be endless."""
    for count, limit, unit in ((rows, MAX_ROWS, "rows"), (characters, MAX_CHARACTERS, "characters")):
        if count > limit:
            raise UserError(f"That is {count:,} {unit}, and the app takes {limit:,}. The d2t command takes more.")


def require_text(text: str) -> str:
    if not text.strip():
        raise UserError("The text is empty. Write or paste a sentence, or try an example.")
    require_size(characters=len(text))
    return text
