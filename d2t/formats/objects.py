"""JSON objects: the shapes of the research corpora, and plain rows."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.formats import mr, table
from d2t.formats.notations import read, recognise
from d2t.formats.rows import records_from_rows
from d2t.formats.syntax import UNNAMED_RELATION, plain_name, stated


def from_json(obj: Mapping[str, Any]) -> Record:
    """The record of an object that holds `triples`, `mr`, `fields` or `cells`. Any other object is a row."""
    return from_objects([obj])[0]


def from_objects(objects: Sequence[Mapping[str, Any]]) -> list[Record]:
    """Each object's record. Rows with the same keys are read as one table, so that whole columns decide."""
    records: dict[int, Record] = {}
    tables: dict[frozenset[str], dict[int, dict[str, str]]] = {}
    for i, obj in enumerate(objects):
        if record := shaped_record(obj):
            records[i] = record
        else:
            cells = row_cells(obj)
            tables.setdefault(frozenset(cells), {})[i] = cells
    for rows in tables.values():
        header = list(next(iter(rows.values())))
        table = records_from_rows(header, [[cells[name] for name in header] for cells in rows.values()])
        records.update(zip(rows, table, strict=True))
    return [replace(records[i], id=own_id(obj)) for i, obj in enumerate(objects)]


def shaped_record(obj: Mapping[str, Any]) -> Record | None:
    """None for a row, even one with a column of such a name: a battery's `"cells": 6`."""
    match obj:
        case {"triples": [*triples]}:
            parts = _tuples(triples, "triples", ("subject", "relation", "value"))
            facts = (Fact(plain_name(s), r.strip() or UNNAMED_RELATION, plain_name(v)) for s, r, v in parts)
            return Record(stated(facts), "graph")
        case {"triples": str(text)} if recognise(text):
            return read(text)
        case {"mr": str(text)} if recognise(text):
            return read(text, "mr")
        case {"mr": Mapping() as slots}:
            return mr.from_groups([list(row_cells(slots).items())])
        case {"fields": Mapping() as fields}:
            return _infobox(list(map(list, row_cells(fields).items())))
        case {"fields": [[*_], *_] as fields}:
            return _infobox(_tuples(list(fields), "fields", ("field", "value")))
        case {"cells": [Mapping(), *_] as cells}:
            title = cell_text(obj.get("page_title"))
            section = cell_text(obj.get("section_title"))
            return Record(stated(_cell_fact(title, cell) for cell in cells), "table", section=section)
    return None


def row_cells(obj: Mapping[str, Any]) -> dict[str, str]:
    """An object as one flat row: `{"size": {"cm": 4}}` has the column `size.cm`."""
    cells: dict[str, str] = {}
    for key, value in obj.items():
        for header, text in _flatten(str(key), value):
            if header in cells:
                raise UserError(f"Two keys of one object both make the column “{header}”. Rename one.")
            cells[header] = text
    return cells


def own_id(obj: Mapping[str, Any]) -> str:
    return cell_text(obj.get("id"))


def cell_text(value: object) -> str:
    # NaN, which is how pandas hands over an empty cell, is the one value that differs from itself.
    if value is None or (isinstance(value, float) and value != value):
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _flatten(header: str, value: object) -> Iterator[tuple[str, str]]:
    if isinstance(value, Mapping):
        for key, item in value.items():
            yield from _flatten(f"{header}.{key}", item)
    elif not isinstance(value, list | tuple):
        yield header, cell_text(value)
    elif any(isinstance(item, Mapping | list | tuple) for item in value):
        for number, item in enumerate(value, 1):
            yield from _flatten(f"{header}.{number}", item)
    else:
        yield header, ", ".join(filter(None, map(cell_text, value)))


def _tuples(items: list[Any], key: str, parts: tuple[str, ...]) -> list[list[str]]:
    for number, item in enumerate(items, 1):
        well_formed = isinstance(item, list | tuple) and len(item) == len(parts)
        if not well_formed or any(isinstance(part, Mapping | list) for part in item):
            raise UserError(f"Item {number} of “{key}” should be [{', '.join(parts)}].")
    return [[cell_text(part) for part in item] for item in items]


def _infobox(fields: list[list[str]]) -> Record:
    record = records_from_rows([field for field, _ in fields], [[value for _, value in fields]])[0]
    return replace(record, notation="table")


def _cell_fact(title: str, cell: object) -> Fact:
    if not isinstance(cell, Mapping) or "value" not in cell:
        raise UserError("Each item of “cells” should be an object with “value” and “col_headers”.")
    row_headers, col_headers = (_headers(cell.get(key)) for key in ("row_headers", "col_headers"))
    return table.cell_fact(title, cell_text(cell["value"]), row_headers, col_headers)


def _headers(headers: object) -> list[str]:
    return [cell_text(header).strip() for header in (headers if isinstance(headers, list) else [headers])]
