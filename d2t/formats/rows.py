"""Rows become records here, whether they came from a file, a dict or the app's grid."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.formats.column import Column
from d2t.formats.flags import is_flag
from d2t.formats.missing import find_markers
from d2t.formats.subject import Key, guess_key

Rows = Sequence[Sequence[str]]


def records_from_rows(
    header: Sequence[str],
    rows: Rows,
    *,
    subject: str | None = None,
    noun: str = "",
    missing: Collection[str] | None = None,
) -> list[Record]:
    """One record per row, with a fact for each cell that says something.

    `subject` is the column that names a row, or several with commas between, or "" for none. `missing` lists the
    cells that stand for no value. Each is guessed from the whole table if it is None.
    """
    columns = [_without(column, _unsaid(column, missing)) for column in _columns(header, rows)]
    key = _key(columns, subject)
    flags = [False if i in key else is_flag(column) for i, column in enumerate(columns)]
    records = []
    for row in range(len(rows)):
        said = [i for i, column in enumerate(columns) if column.cells[row]]
        naming = [i for i in key if i in said]
        name = " ".join(columns[i].cells[row] for i in naming)
        facts = tuple(Fact(name, columns[i].header, columns[i].cells[row], flags[i]) for i in said)
        records.append(Record(facts, "row", str(row + 1), tuple(map(said.index, naming)), noun=noun.strip()))
    return records


def row_notes(
    header: Sequence[str], rows: Rows, *, subject: str | None = None, missing: Collection[str] | None = None
) -> list[str]:
    """What `records_from_rows` decides for these rows, in sentences for the user."""
    columns = _columns(header, rows)
    notes = []
    if rows and subject is None:
        key = guess_key([_without(column, _unsaid(column, missing)) for column in columns])
        names = " and ".join(f"“{columns[i].header}”" for i in key)
        notes.append(f"Rows are named by {names}." if key else "No column seems to name the rows.")
    if places := _places(columns, [_unsaid(column, missing) for column in columns]):
        notes.append(f"Left unsaid as missing: {places}.")
    if missing is None and (places := _places(columns, [find_markers(column)[1] for column in columns])):
        notes.append(f"Kept as a real value: {places}.")
    if unnamed := [str(n) for n, c in enumerate(columns, 1) if c.header == f"column {n}" and c.values]:
        notes.append(f"Columns with no header go by their number: {', '.join(unnamed)}.")
    return notes


def column_names(header: Sequence[str], width: int = 0) -> list[str]:
    """The headers, with `column 3` for a third column that has none. Repeated headers stay repeated."""
    padded = [*header, *[""] * (width - len(header))]
    return [name.strip() or f"column {number}" for number, name in enumerate(padded, 1)]


def _columns(header: Sequence[str], rows: Rows) -> list[Column]:
    names = column_names(header, max(map(len, rows), default=0))
    return [Column(name, tuple(cells)) for name, *cells in zip_longest(names, *rows, fillvalue="")]


def _unsaid(column: Column, missing: Collection[str] | None) -> set[str]:
    return find_markers(column)[0] if missing is None else set(missing).intersection(column.values)


def _without(column: Column, markers: set[str]) -> Column:
    unsaid = markers | {""}
    return Column(column.header, tuple("" if cell.strip() in unsaid else cell for cell in column.cells))


def _places(columns: Sequence[Column], markers: Sequence[set[str]]) -> str:
    headers: dict[str, list[str]] = {}
    for column, found in zip(columns, markers, strict=True):
        for marker in sorted(found):
            headers.setdefault(marker, []).append(column.header)
    return "; ".join(f"“{marker}” in {', '.join(names)}" for marker, names in headers.items())


def _key(columns: Sequence[Column], subject: str | None) -> Key:
    if subject is None:
        return guess_key(columns)
    headers = [column.header for column in columns]
    folded = [header.casefold() for header in headers]
    wanted = [subject] if subject.strip().casefold() in folded else subject.split(",")
    key = []
    for name in filter(None, map(str.strip, wanted)):
        if name.casefold() not in folded:
            raise UserError(f"There is no column “{name}” to name the rows. The columns are: {', '.join(headers)}.")
        key.append(headers.index(name) if name in headers else folded.index(name.casefold()))
    return tuple(dict.fromkeys(key))
