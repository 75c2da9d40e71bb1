"""What each command takes from a source: records to describe, texts to parse, or pairs to check."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from d2t.errors import UserError
from d2t.facts import Record
from d2t.files.delimited import Table, read_csv
from d2t.files.jsonl import read_jsonl
from d2t.files.source import Source
from d2t.formats import read, recognise, records_from_rows
from d2t.formats.objects import own_id, row_cells, shaped_record
from d2t.formats.rows import row_notes

Lines = Sequence[tuple[str, dict[str, Any]]]


@dataclass(frozen=True, slots=True)
class RowOptions:
    """The user's say in how rows are read. See `records_from_rows`."""

    subject: str | None = None
    noun: str = ""
    missing: Collection[str] | None = None


@dataclass(frozen=True, slots=True)
class Loaded:
    """Records, and notes that tell the user what was guessed in reading them."""

    records: list[Record]
    notes: list[str]


@dataclass(frozen=True, slots=True)
class Text:
    id: str
    text: str


GUESS = RowOptions()


def read_records(source: Source, options: RowOptions = GUESS) -> Loaded:
    match source.data_kind():
        case "csv":
            return table_records(read_csv(source), options)
        case "jsonl":
            return _line_records(read_jsonl(source), options)
        case "text":
            _refuse_subject(options)
            return Loaded([replace(read(source.text), id="1", noun=options.noun)], [])


def read_texts(source: Source) -> list[Text]:
    match source.prose_kind():
        case "csv":
            table = read_csv(source)
            column = 0 if len(table.header) == 1 else _text_column(table, source)
            ids = [i for i, name in enumerate(table.header) if name.lower() == "id"]
            return [Text((row[ids[0]] if ids else "") or str(n), row[column]) for n, row in enumerate(table.rows, 1)]
        case "jsonl":
            lines = enumerate(read_jsonl(source), 1)
            return [Text(own_id(obj) or str(n), _text_key(obj, place)) for n, (place, obj) in lines]
        case "text":
            return [Text("1", source.text.rstrip("\r\n"))]


def read_pairs(source: Source, options: RowOptions = GUESS) -> tuple[Loaded, list[str]]:
    """Records, and the text that each is to be held against."""
    match source.data_kind():
        case "csv":
            table = read_csv(source)
            i = _text_column(table, source)
            header, *rows = (cells[:i] + cells[i + 1 :] for cells in [table.header, *table.rows])
            if not header:
                raise UserError(f"{source.name} has texts but no columns of data to check them against.")
            return table_records(Table(header, rows), options), [row[i] for row in table.rows]
        case "jsonl":
            lines = read_jsonl(source)
            texts = [_text_key(obj, place) for place, obj in lines]
            data = [(place, {key: value for key, value in obj.items() if key != "text"}) for place, obj in lines]
            return _line_records(data, options), texts
        case "text":
            raise UserError(f"{source.name} should be JSONL or CSV, with the data and a “text” on each line.")


def table_records(table: Table, options: RowOptions = GUESS) -> Loaded:
    subject, missing = options.subject, options.missing
    return Loaded(
        records_from_rows(table.header, table.rows, subject=subject, noun=options.noun, missing=missing),
        row_notes(table.header, table.rows, subject=subject, missing=missing),
    )


def comma_list(listed: str) -> tuple[str, ...]:
    """The distinct items of `a, b, c`, as the user types fields and missing markers."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))


def _line_records(lines: Lines, options: RowOptions) -> Loaded:
    """The rows among the lines are read together, as one table, so that each column can show what it holds."""
    found = [_line(obj, place) for place, obj in lines]
    rows = [cells for cells in found if isinstance(cells, dict)]
    if not rows:
        _refuse_subject(options)
    header = list(dict.fromkeys(name for cells in rows for name in cells))
    loaded = table_records(Table(header, [[cells.get(name, "") for name in header] for cells in rows]), options)
    row_records = iter(loaded.records)
    records = [next(row_records) if isinstance(item, dict) else replace(item, noun=options.noun) for item in found]
    ids = [own_id(obj) or str(number) for number, (_, obj) in enumerate(lines, 1)]
    return Loaded([replace(record, id=id) for record, id in zip(records, ids, strict=True)], loaded.notes)


def _line(obj: dict[str, Any], place: str) -> Record | dict[str, str]:
    try:
        # This is how `parse --json` prints its result.
        if isinstance(data := obj.get("data"), str) and obj.keys() <= {"id", "text", "data", "facts", "spans"}:
            if not data and "facts" in obj:
                return Record(())
            if recognise(data):
                return read(data)
        return shaped_record(obj) or row_cells(obj)
    except UserError as error:
        raise UserError(f"{place}: {error}") from error


def _refuse_subject(options: RowOptions) -> None:
    if options.subject:
        raise UserError("A subject column applies to rows of CSV or JSONL. This data names its own subjects.")


def _text_column(table: Table, source: Source) -> int:
    columns = [i for i, name in enumerate(table.header) if name.lower() == "text"]
    if len(columns) != 1:
        raise UserError(f"{source.name} needs one column named “text”. Its columns are: {', '.join(table.header)}.")
    return columns[0]


def _text_key(obj: dict[str, Any], place: str) -> str:
    text = obj.get("text")
    if not isinstance(text, str):
        raise UserError(f"{place}: expected a string under the key “text”.")
    return text
