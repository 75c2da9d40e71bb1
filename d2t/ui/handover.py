"""The buttons that send a result to the other direction, and run it there."""

from dataclasses import asdict
from functools import partial
from uuid import uuid4

import gradio as gr

from d2t import files
from d2t.facts import Notation, Record
from d2t.files.outputs import field_cells
from d2t.formats import recognise, write
from d2t.ui.describe_tab import NONE, Contents, DescribeTab, contents_of
from d2t.ui.events import Updates, on_edit
from d2t.ui.parse_tab import Found, ParseTab


def connect(modes: gr.Tabs, describing: DescribeTab, parsing: ParseTab) -> None:
    def to_parse(notation: Notation, texts: list[str]) -> Updates:
        text = "\n\n".join(filter(None, texts))
        return {modes: gr.Tabs(selected="parse"), parsing.text: text, parsing.to: notation, parsing.fields: ""}

    for notation, editor in describing.editors.items():
        outputs = [modes, parsing.text, parsing.to, parsing.fields]
        parsing.run_on(on_edit(editor.send.click, partial(to_parse, notation), [editor.texts], outputs).then)

    def to_describe(found: Found | None) -> Updates:
        if found is None:
            return {modes: gr.skip()}
        notation, contents = _as_contents(found)
        editor = describing.editors[notation]
        tabs: Updates = {modes: gr.Tabs(selected="describe"), describing.tabs: gr.Tabs(selected=notation)}
        return tabs | editor.fill(contents) | {arrivals[notation]: uuid4().hex}

    # Only the editor that received the data should run, so each has a state whose change starts it.
    arrivals = {notation: gr.State() for notation in describing.editors}
    for notation, editor in describing.editors.items():
        editor.run_on(arrivals[notation].change)
    inputs = [block for editor in describing.editors.values() for block in editor.inputs]
    on_edit(parsing.send.click, to_describe, [parsing.found], [modes, describing.tabs, *inputs, *arrivals.values()])


def _as_contents(found: Found) -> tuple[Notation, Contents]:
    results = [result for result in found.results if result.record.facts]
    if found.fields and len(results) > 1:
        table = files.Table(list(found.fields), [field_cells(result.record, found.fields) for result in results])
        return "table", Contents(asdict(table), "", "grid", missing=NONE)
    notation = recognise(results[0].data) or "graph"
    data = write(Record(tuple(fact for result in results for fact in result.record.facts)), notation)
    editor: Notation = "graph" if notation == "triples" else notation
    return editor, contents_of(data, editor)
