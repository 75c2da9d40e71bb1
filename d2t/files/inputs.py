"""What each command takes from a source: records to describe, texts to parse, or pairs to check."""

import json
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any

from d2t.errors import UserError
from d2t.facts import Record
from d2t.files.delimited import csv_rows
from d2t.files.json_file import Placed, json_objects, jsonl_objects
from d2t.files.layout import lay_out
from d2t.files.limits import require_lengths, require_shape
from d2t.files.source import TABLE_KINDS, Kind, Source
from d2t.files.table import Failure, Failures, Table
from d2t.files.workbook import workbook_rows
from d2t.formats import read, recognise, records_from_rows
from d2t.formats.objects import own_id, row_cells, shaped_record
from d2t.formats.rows import column_names, row_notes

Lines = Sequence[Placed | Failure]


@dataclass(frozen=True, slots=True)
class RowOptions:
    """The user's say in how rows are read. See `records_from_rows`."""

    subject: str | None = None
    noun: str = ""
    missing: Collection[str] | None = None


@dataclass(frozen=True, slots=True)
class Loaded:
    """Records, and notes that tell the user what was guessed in reading them.

    If every record is a row, `table` holds their cells as they were given. Each of the `failures` has a record
    with no facts, to keep its place.
    """

    records: list[Record]
    notes: list[str]
    table: Table | None = None
    failures: Failures = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    text: str


GUESS = RowOptions()


def read_records(source: Source, options: RowOptions = GUESS, *, keep_going: bool = False) -> Loaded:
    """A bad row refuses the whole input. With `keep_going` it is listed in `failures`, unless no row is good."""
    kind = source.data_kind()
    notes = _opening_notes(source, kind)
    if kind in TABLE_KINDS:
        failures: Failures = {}
        loaded = _sound_records(_laid_out(source, kind, notes, failures), failures, options)
    elif kind in ("json", "jsonl"):
        loaded = _line_records(_lines(source, kind, notes), options, source.name)
    else:
        _refuse_subject(options)
        records = _graph(source, notes) if kind == "rdf" else [replace(read(source.text), id="1")]
        loaded = Loaded([replace(record, noun=options.noun) for record in records], [])
    if not keep_going:
        _refuse_failures(loaded.failures)
    return replace(loaded, notes=notes + loaded.notes)


def read_texts(source: Source) -> tuple[list[Text], list[str]]:
    """Texts, and notes on what was guessed in reading them."""
    kind = source.prose_kind()
    notes = _opening_notes(source, kind)
    if kind in TABLE_KINDS:
        table = _table(source, kind, notes)
        column = 0 if len(table.header) == 1 else _text_column(table, source)
        ids = [i for i, name in enumerate(table.header) if name.lower() == "id"]
        rows = enumerate(table.rows, 1)
        return [Text((row[ids[0]] if ids else "") or str(n), row[column]) for n, row in rows], notes
    if kind in ("json", "jsonl"):
        lines = enumerate(_objects(source, kind, notes), 1)
        return [Text(own_id(obj) or str(n), _text_key(obj, place)) for n, (place, obj) in lines], notes
    if kind == "rdf":
        raise UserError(f"{source.name} is a graph, and holds no texts to parse. Describe it instead.")
    return [Text("1", source.text.rstrip("\r\n"))], notes


def read_pairs(source: Source, options: RowOptions = GUESS) -> tuple[Loaded, list[str]]:
    """Records, and the text that each is to be held against."""
    kind = source.data_kind()
    notes = _opening_notes(source, kind)
    if kind in TABLE_KINDS:
        table = _table(source, kind, notes)
        i = _text_column(table, source)
        header, *rows = (cells[:i] + cells[i + 1 :] for cells in [column_names(table.header), *table.rows])
        if not header:
            raise UserError(f"{source.name} has texts but no columns of data to check them against.")
        loaded, texts = table_records(Table(header, rows), options), [row[i] for row in table.rows]
    elif kind in ("json", "jsonl"):
        lines = _objects(source, kind, notes)
        texts = [_text_key(obj, place) for place, obj in lines]
        data = [(place, {key: value for key, value in obj.items() if key != "text"}) for place, obj in lines]
        loaded = _line_records(data, options, source.name)
        _refuse_failures(loaded.failures)
    else:
        raise UserError(f"{source.name} should be a table or JSON, with the data and a “text” in each row.")
    return Loaded(loaded.records, notes + loaded.notes), texts


def read_table(source: Source) -> tuple[Table, list[str]]:
    """The cells of CSV, a workbook or Parquet, and notes on what was guessed or skipped."""
    kind = source.data_kind()
    notes = _opening_notes(source, kind)
    return _table(source, kind, notes), notes


def table_records(table: Table, options: RowOptions = GUESS) -> Loaded:
    subject, missing = options.subject, options.missing
    return Loaded(
        records_from_rows(table.header, table.rows, subject=subject, noun=options.noun, missing=missing),
        row_notes(table.header, table.rows, subject=subject, missing=missing),
        table,
    )


def comma_list(listed: str) -> tuple[str, ...]:
    """The distinct items of `a, b, c`, as the user types fields and missing markers."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))


def _opening_notes(source: Source, kind: Kind) -> list[str]:
    """A choice that cannot apply is refused, so that the user does not believe it was followed."""
    if source.choices.sheet is not None and kind not in ("workbook", "json"):
        raise UserError(f"--sheet applies to a workbook or a JSON document, and {source.name} is neither.")
    if source.choices.header is not None and kind not in ("csv", "workbook"):
        raise UserError(f"--header-row applies to CSV or a workbook, and {source.name} is neither.")
    return list(source.notes)


def _table(source: Source, kind: Kind, notes: list[str]) -> Table:
    failures: Failures = {}
    table = _laid_out(source, kind, notes, failures)
    _refuse_failures(failures)
    return table


def _laid_out(source: Source, kind: Kind, notes: list[str], failures: Failures) -> Table:
    if kind == "parquet":
        from d2t.files.parquet import parquet_rows

        return lay_out(parquet_rows(source, notes), source.name, range(1, 2), notes, failures, delimited=False)
    rows = workbook_rows(source, notes) if kind == "workbook" else csv_rows(source)
    with closing(rows):
        return lay_out(rows, source.name, source.choices.header, notes, failures, delimited=kind != "workbook")


def _lines(source: Source, kind: Kind, notes: list[str]) -> Lines:
    return list(json_objects(source, notes) if kind == "json" else jsonl_objects(source))


def _objects(source: Source, kind: Kind, notes: list[str]) -> list[Placed]:
    lines = _lines(source, kind, notes)
    _refuse_failures(_failures(lines))
    return [line for line in lines if not isinstance(line, Failure)]


def _failures(items: Sequence[object]) -> Failures:
    return {i: item for i, item in enumerate(items) if isinstance(item, Failure)}


def _refuse_failures(failures: Failures) -> None:
    if failures:
        raise UserError(failures[min(failures)].cause)


def _sound_records(table: Table, failures: Failures, options: RowOptions) -> Loaded:
    """The rows that failed have no say in what is guessed about the columns."""
    if not failures:
        return table_records(table, options)
    if len(failures) == len(table.rows):
        _refuse_failures(failures)
    sound = table_records(Table(table.header, [row for i, row in enumerate(table.rows) if i not in failures]), options)
    found = iter(sound.records)
    records = [replace(Record(()) if i in failures else next(found), id=str(i + 1)) for i in range(len(table.rows))]
    return Loaded(records, sound.notes, table, failures)


def _graph(source: Source, notes: list[str]) -> list[Record]:
    from d2t.files.rdf import read_graph

    return read_graph(source, notes)


def _line_records(lines: Lines, options: RowOptions, source_name: str) -> Loaded:
    """The rows among the lines are read together, as one table, so that each column can show what it holds."""
    found = [line if isinstance(line, Failure) else _line(*line) for line in lines]
    failures = _failures(found)
    if len(failures) == len(found):
        _refuse_failures(failures)
    rows = [cells for cells in found if isinstance(cells, dict)]
    if not rows:
        _refuse_subject(options)
    header = list(dict.fromkeys(name for cells in rows for name in cells))
    require_shape(len(rows) + len(failures), len(header), source_name)
    table = Table(header, [[cells.get(name, "") for name in header] for cells in rows])
    loaded = table_records(table, options)
    row_records = iter(loaded.records)
    records = []
    for number, (line, item) in enumerate(zip(lines, found, strict=True), 1):
        record = next(row_records) if isinstance(item, dict) else item if isinstance(item, Record) else Record(())
        id = "" if isinstance(line, Failure) else own_id(line[1])
        records.append(replace(record, id=id or str(number), noun=options.noun.strip()))
    if any(isinstance(item, Record) for item in found):
        return Loaded(records, loaded.notes, None, failures)
    sound = iter(table.rows)
    placed = [[""] * len(header) if i in failures else next(sound) for i in range(len(found))]
    return Loaded(records, loaded.notes, Table(header, placed), failures)


def _line(place: str, obj: dict[str, Any]) -> Record | dict[str, str] | Failure:
    try:
        return _read_object(obj, place)
    except UserError as error:
        return Failure(str(error), json.dumps(obj, ensure_ascii=False))


def _read_object(obj: dict[str, Any], place: str) -> Record | dict[str, str]:
    try:
        # This is how `parse --json` prints its result.
        if isinstance(data := obj.get("data"), str) and obj.keys() <= {"id", "text", "data", "facts", "spans"}:
            if not data and "facts" in obj:
                return Record(())
            if recognise(data):
                return read(data)
        found = shaped_record(obj) or row_cells(obj)
    except UserError as error:
        raise UserError(f"{place}: {error}") from error
    require_lengths(map(len, found.values() if isinstance(found, dict) else (f.value for f in found.facts)), place)
    return found


def _refuse_subject(options: RowOptions) -> None:
    if options.subject:
        raise UserError("A subject column applies to the rows of a table. This data names its own subjects.")


def _text_column(table: Table, source: Source) -> int:
    columns = [i for i, name in enumerate(table.header) if name.lower() == "text"]
    if len(columns) != 1:
        names = ", ".join(column_names(table.header))
        raise UserError(f"{source.name} needs one column named “text”. Its columns are: {names}.")
    return columns[0]


def _text_key(obj: dict[str, Any], place: str) -> str:
    text = obj.get("text")
    if not isinstance(text, str):
        raise UserError(f"{place}: expected a string under the key “text”.")
    return text
