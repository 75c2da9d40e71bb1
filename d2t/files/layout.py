"""The table among a sheet's rows: without the titles above it, the notes below it and the blank rows between."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from d2t.errors import UserError
from d2t.files.header import find_header, header_cells, reads_as_header
from d2t.files.limits import require_lengths, require_shape
from d2t.files.table import Failure, Failures, Row, Table
from d2t.formats.rows import column_names

_HEAD_ROWS = 100
_FOOTNOTE_WORDS = 5
_TOTALS = ("total", "totals", "grand total", "sum")


def lay_out(
    rows: Iterable[Row], name: str, chosen: range | None, notes: list[str], failures: Failures, *, delimited: bool
) -> Table:
    """Whatever is guessed or skipped is added to `notes`. With `chosen` header rows, every row below is kept.

    In `delimited` text a row that is longer than its header fails, since its cells may have slipped a column.
    A row that fails keeps its cells, and is added to `failures`.
    """
    unit = "line" if delimited else "row"
    place = f"{name}, {unit}"
    filled = _filled(rows, place)
    head = list(islice(filled, _HEAD_ROWS + (chosen.stop if chosen else 0)))
    no_rows = UserError(f"{name} has no rows: it needs a {unit} of headers and at least one {unit} below.")
    if not head:
        raise no_rows
    numbers = find_header(head, place) if chosen is None else chosen
    heading = [row for row in head if row.number in numbers]
    if numbers and not heading:
        raise UserError(f"{place} {numbers[0]} is empty, so it cannot be the header. Check --header-row.")
    for row in heading:
        require_lengths(map(len, row.cells), f"{place} {row.number}")
    header = header_cells(heading) if heading else []
    if titles := [row for row in head if row.number < numbers.start]:
        notes.append(f"Skipped above the header: {_quoted(titles, unit)}. --header-row names the header's {unit}.")
    if chosen is None and len(heading) > 1:
        notes.append(f"Rows {numbers[0]} to {numbers[-1]} were read as one header. --header-row changes that.")
    elif chosen is None and not reads_as_header(heading[0]):
        notes.append(f"The header, {unit} {numbers[0]}, holds numbers. If it is data, give --header-row 0.")

    body: Iterable[Row] = chain((row for row in head if row.number >= numbers.stop), filled)
    if chosen is None:
        body = _without_footnotes(body, sum(map(bool, header)), unit, notes)
    width = Row(0, header).width
    cells: list[list[str]] = []
    for row in _unmerged(_noting_gaps(body, notes), notes):
        try:
            require_lengths(map(len, row.cells), f"{place} {row.number}")
            if delimited and header and row.width > len(header):
                raise UserError(
                    f"{place} {row.number}: {row.width} cells under {len(header)} headers. Put quotes around cells "
                    f"that hold the separator, or add the missing header. If line {numbers[0]} is a title, give "
                    "--header-row."
                )
        except UserError as error:
            failures[len(cells)] = Failure(str(error))
        width = max(width, row.width)
        cells.append(row.cells)
        require_shape(len(cells), width, name)
    if not cells:
        raise no_rows
    if (label := Row(0, cells[-1]).values[0]).lower().rstrip(":") in _TOTALS:
        notes.append(f"The last row, “{label}”, was read like any other. Delete it if it only sums them up.")
    names = (header + [""] * width)[:width] if header else column_names([], width)
    return Table(names, [row if len(row) == width else (row + [""] * width)[:width] for row in cells])


def _filled(rows: Iterable[Row], place: str) -> Iterator[Row]:
    for row in rows:
        if width := row.width:
            require_shape(1, width, f"{place} {row.number}")
            yield row


def _noting_gaps(rows: Iterable[Row], notes: list[str]) -> Iterator[Row]:
    blank, previous = 0, None
    for row in rows:
        blank += row.gap(previous) if previous else 0
        previous = row
        yield row
    if blank:
        notes.append(f"Blank rows skipped: {blank:,}.")


def _without_footnotes(rows: Iterable[Row], columns: int, unit: str, notes: list[str]) -> Iterator[Row]:
    """Footnotes are the nearly empty rows at the end, after a blank one, with a label or a sentence among them."""
    held: list[Row] = []
    previous = None
    for row in rows:
        if (held or (previous and row.gap(previous))) and columns > 1 and len(row.values) <= max(columns // 4, 1):
            held.append(row)
        else:
            yield from held
            held.clear()
            yield row
        previous = row
    if any(": " in row.values[0] + " " or len(row.values[0].split()) >= _FOOTNOTE_WORDS for row in held):
        notes.append(f"Skipped as notes below the table: {_quoted(held, unit)}. With --header-row they are kept.")
    else:
        yield from held


def _unmerged(rows: Iterable[Row], notes: list[str]) -> Iterator[Row]:
    """A merged cell holds for each of its rows. Across columns it is said once, lest `Total` become a city too."""
    open_cells: dict[int, tuple[int, str]] = {}  # column: last row, text
    merged = False
    for row in rows:
        open_cells = {column: held for column, held in open_cells.items() if held[0] >= row.number}
        for merge in row.merges:
            if row.cell(merge.column):
                open_cells[merge.column] = row.number + merge.height - 1, row.cells[merge.column]
        if open_cells:
            merged = True
            cells = row.cells + [""] * (max(open_cells) + 1 - len(row.cells))
            for column, (_, text) in open_cells.items():
                cells[column] = text
            row = replace(row, cells=cells)
        yield row
    if merged:
        notes.append("A merged cell was read in each of its rows, under its first column.")


def _quoted(rows: Sequence[Row], unit: str) -> str:
    span = f"{unit}s {rows[0].number} to {rows[-1].number}" if len(rows) > 1 else f"{unit} {rows[0].number}"
    start = " ".join(" ".join(rows[0].values).split())
    return f"{span} (“{start[:40]}{'…' if len(start) > 40 else ''}”)"
