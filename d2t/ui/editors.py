"""The editable grid, and records as the rows that it shows.

Gradio's own Dataframe passes cells through pandas and hides adding a row in a menu, so the grid is a small HTML
component: static/grid.js.
"""

from collections import Counter
from dataclasses import asdict
from typing import Any

import gradio as gr

from d2t import files
from d2t.errors import UserError
from d2t.facts import Fact, Notation, Record
from d2t.files import Table
from d2t.formats import mr
from d2t.formats.syntax import by_subject
from d2t.ui.assets import STATIC
from d2t.ui.events import require_size

Grid = dict[str, Any]


def grid(value: Grid, *, fixed_header: bool) -> gr.HTML:
    """Its value is `{header, rows}`, and it fires `input` when the user changes that."""
    return gr.HTML(
        value,
        html_template=f'<div class="grid" data-fixed="{str(fixed_header).lower()}"></div>',
        js_on_load=(STATIC / "grid.js").read_text(encoding="utf-8"),
        apply_default_css=False,
    )


def to_grid(record: Record, notation: Notation) -> Grid:
    if notation == "table":
        return asdict(_wide_table(record))
    if notation == "mr":
        return asdict(Table(["Slot", "Value"], [list(slot) for group in mr.to_groups(record) for slot in group]))
    return asdict(Table(["Subject", "Relation", "Value"], [[f.subject, f.relation, f.value] for f in record.facts]))


def grid_record(value: Grid, notation: Notation) -> Record:
    """The record in a graph's or a meaning representation's grid. A row with no value is left unsaid."""
    rows = [[cell.strip() for cell in row] for row in value["rows"]]
    require_size(rows=len(rows))
    for number, (*_, relation, cell) in enumerate(rows, 1):
        if cell and not relation:
            raise UserError(f"Row {number} has a value but no {value['header'][-2].lower()}.")
    if notation != "mr":
        return Record(tuple(Fact(subject, relation, cell) for subject, relation, cell in rows if cell), notation)
    groups: list[list[mr.Slot]] = [[]]
    for slot, cell in rows:
        if mr.starts_group(slot, groups[-1]):
            groups.append([])
        groups[-1].append((slot, cell))
    return mr.from_groups(groups)


def grid_table(value: Grid) -> Table:
    rows = [row for row in value["rows"] if any(map(str.strip, row))]
    require_size(rows=len(rows))
    return Table(value["header"], rows)


def one_record(data: str) -> Record:
    """The record in a box of text: a notation, a JSON object, or a header and one row."""
    require_size(characters=len(data))
    records = files.read_records(files.Source("The data", data)).records
    if len(records) > 1:
        raise UserError(f"The data holds {len(records)} records. Give one at a time.")
    return records[0]


def _wide_table(record: Record) -> Table:
    """One row per subject. A relation that a subject has twice gets two columns."""
    rows = []
    for subject, facts in by_subject(record.facts).items():
        cells = [(fact.relation, fact.value) for fact in facts]
        if subject and subject not in (fact.value for fact in facts):
            cells.insert(0, ("name", subject))
        seen: Counter[str] = Counter()
        row = {}
        for relation, cell in cells:
            seen[relation] += 1
            row[relation, seen[relation]] = cell
        rows.append(row)
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return Table([relation for relation, _ in columns], [[row.get(column, "") for column in columns] for row in rows])
