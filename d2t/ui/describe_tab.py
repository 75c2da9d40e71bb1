"""Describe: an editor for each kind of data, and the descriptions beside it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

import gradio as gr
from gradio.blocks import Block

from d2t import files
from d2t.engine import Engine
from d2t.errors import UserError
from d2t.facts import Notation, Record
from d2t.formats import read, write
from d2t.formats.rows import column_names
from d2t.ui import markup, views
from d2t.ui.assets import Example, examples
from d2t.ui.editors import Grid, grid, grid_record, grid_table, to_grid
from d2t.ui.events import Panel, Trigger, Updates, example_buttons, on_edit, on_example, on_run, reporter, require_size

GUESS, NONE = "(guess)", "(none)"
_TITLES: dict[Notation, str] = {"graph": "Graph", "table": "Table", "mr": "Meaning representation"}
_BOX_LABELS: dict[Notation, str] = {
    "graph": "Or as graph notation or triples",
    "table": "Or paste CSV or table notation",
    "mr": "Or as notation",
}


@dataclass(frozen=True, slots=True)
class Contents:
    """What an editor holds. The grid and the box follow each other, and `edited` says which was touched last."""

    grid: Grid
    box: str
    edited: str
    noun: str = ""
    subject: str = GUESS
    missing: str = GUESS


@dataclass(frozen=True, slots=True)
class Editor:
    """`inputs` are in the order of the fields of `Contents`. `texts` holds the latest descriptions."""

    notation: Notation
    inputs: list[Block]
    send: gr.Button
    texts: gr.State
    run_on: Callable[[Trigger], None]

    def fill(self, contents: Contents) -> Updates:
        updates = dict(zip(self.inputs, asdict(contents).values(), strict=False))
        if self.notation == "table":
            updates[self.inputs[4]] = gr.update(value=GUESS, choices=_subjects(contents.grid))
        return updates


@dataclass(frozen=True, slots=True)
class DescribeTab:
    tabs: gr.Tabs
    editors: dict[Notation, Editor]


def build(engine: Engine) -> DescribeTab:
    editors = {}
    with gr.Tabs(elem_id="kinds") as tabs:
        for notation, title in _TITLES.items():
            with gr.Tab(title, id=notation, elem_id=f"describe-{notation}", render_children=True):
                editors[notation] = _editor(engine, notation)
    return DescribeTab(tabs, editors)


def contents_of(data: str, notation: Notation, noun: str = "") -> Contents:
    """An editor's contents for some data. Rows go in the grid alone; a notation stays in the box, exactly."""
    source = files.Source("The pasted table", data)
    if notation == "table" and source.data_kind() == "csv":
        return Contents(asdict(files.read_table(source)[0]), "", "grid", noun)
    return Contents(to_grid(read(data), notation), data, "box", noun)


def _editor(engine: Engine, notation: Notation) -> Editor:
    samples = examples(notation)
    first = _example_contents(samples[0], notation)
    # The page opens on the graph, with its description already in place.
    opens = notation == "graph"
    shown, texts = _describe(engine, notation, _read(notation, first)) if opens else (markup.hint("describe"), [])
    with gr.Row(elem_classes="workspace"):
        with gr.Column(min_width=320):
            buttons = example_buttons(samples)
            cells = grid(first.grid, fixed_header=notation != "table")
            box = gr.Textbox(first.box, label=_BOX_LABELS[notation], lines=2, max_lines=8, elem_classes="notation")
            edited = gr.Textbox(first.edited, visible="hidden")
            options = _row_options(first) if notation == "table" else []
            with gr.Row(elem_classes="actions"):
                run = gr.Button("Describe", variant="primary", min_width=0)
                upload = gr.UploadButton("Upload a file", min_width=0, visible=notation == "table")
        with gr.Column(min_width=320):
            panel = Panel(shown)
            send = gr.Button("Parse this text back into data →", size="md", visible=bool(texts), elem_classes="send")
            panel.extras.append(send)
    state = gr.State(texts)
    inputs: list[Block] = [cells, box, edited, *options]

    def show(loaded: files.Loaded) -> Updates:
        shown, texts = _describe(engine, notation, loaded)
        return {panel.html: shown, send: gr.update(visible=True), state: texts}

    def describe(*values: Any) -> Updates:
        return show(_read(notation, Contents(*values)))

    def describe_file(path: str) -> Updates:
        source = files.open_source(path, files.Choices(first_sheet=True))
        loaded = files.read_records(source, keep_going=True)
        if source.data_kind() not in files.TABLE_KINDS or loaded.table is None:
            require_size(rows=max(len(loaded.records), *(len(record.facts) for record in loaded.records)))
            return show(loaded)
        require_size(rows=len(loaded.records))
        # In the grid, a row whose cells have slipped would pass for a sound one.
        return show(loaded) | ({} if loaded.failures else editor.fill(Contents(asdict(loaded.table), "", "grid")))

    editor = Editor(
        notation, inputs, send, state, partial(on_run, handler=describe, inputs=inputs, panel=panel, outputs=[state])
    )
    editor.run_on(run.click)
    on_example(buttons, lambda example: editor.fill(_example_contents(example, notation)), inputs, editor.run_on)
    _keep_in_step(notation, cells, box, edited)
    if notation == "table":
        on_run(upload.upload, describe_file, [upload], panel, [state, *inputs])
        on_edit(cells.change, lambda value: gr.update(choices=_subjects(value)), [cells], [options[1]])
    return editor


def _row_options(first: Contents) -> list[Block]:
    menu = partial(gr.Dropdown, value=GUESS, allow_custom_value=True, min_width=130)
    with gr.Row(elem_classes="options"):
        return [
            gr.Textbox(first.noun, label="What is a row?", placeholder="order, penguin…", max_lines=1, min_width=130),
            menu(_subjects(first.grid), label="Rows are named by"),
            menu([GUESS, NONE, "NA, N/A, null, -"], label="Missing markers"),
        ]


def _keep_in_step(notation: Notation, cells: gr.HTML, box: gr.Textbox, edited: gr.Textbox) -> None:
    """Half-typed data is no mistake yet: the other side just waits until it can be read."""

    def to_box(value: Grid) -> Any:
        with suppress(UserError):
            return "" if notation == "table" else _written(grid_record(value, notation), notation)
        return gr.skip()

    def to_cells(data: str, side: str) -> Any:
        with suppress(UserError):
            if side == "box":
                return gr.update(value=contents_of(data, notation).grid)
        return gr.skip()

    # Set in the browser, so that a click straight after a keystroke cannot overtake it.
    cells.input(None, None, edited, js="() => 'grid'", api_visibility="private")
    # A Textbox fires `input` on neither a paste nor a deletion, so the box uses `focus` and `change`.
    box.focus(None, None, edited, js="() => 'box'", api_visibility="private")
    on_edit(cells.input, to_box, [cells], [box])
    on_edit(box.change, to_cells, [box, edited], [cells])


def _describe(engine: Engine, notation: Notation, loaded: files.Loaded) -> tuple[str, list[str]]:
    if not any(record.facts for record in loaded.records):
        raise UserError("There is nothing to describe. Fill in a row, or try an example.")
    results = engine.describe(loaded.records, progress=reporter("Describing", len(loaded.records)))
    return views.descriptions(results, loaded, as_graph=notation == "graph"), [r.text for r in results]


def _read(notation: Notation, contents: Contents) -> files.Loaded:
    subject = {GUESS: None, NONE: ""}.get(contents.subject or GUESS, contents.subject)
    missing = {GUESS: None, NONE: ""}.get(contents.missing or GUESS, contents.missing)
    options = files.RowOptions(subject, contents.noun or "", None if missing is None else files.comma_list(missing))
    if contents.edited == "box" and (contents.box.strip() or notation != "table"):
        source = files.Source("The pasted data", contents.box)
        if source.data_kind() == "text":
            require_size(characters=len(source.text))
            options = files.RowOptions(noun=options.noun)
        loaded = files.read_records(source, options, keep_going=True)
        require_size(rows=len(loaded.records))
        return loaded
    if notation == "table":
        return files.table_records(grid_table(contents.grid), options)
    return files.Loaded([grid_record(contents.grid, notation)], [])


def _example_contents(example: Example, notation: Notation) -> Contents:
    data = _written(read(example.data), notation) if notation == "graph" else example.data
    return contents_of(data, notation, example.noun)


def _written(record: Record, notation: Notation) -> str:
    """A graph is easier to edit with one fact to a line."""
    parts = [record.select([i]) for i in range(len(record.facts))] if notation == "graph" else [record]
    return "\n".join(write(part, notation) for part in parts)


def _subjects(value: Grid) -> list[str]:
    return [GUESS, NONE, *dict.fromkeys(column_names(value["header"]))]
