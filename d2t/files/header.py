"""Which of a sheet's first rows are its header, and the column names that they give."""

import re
from collections.abc import Sequence
from statistics import median_high

from d2t.errors import UserError
from d2t.files.table import Row
from d2t.formats.column import is_number

_PERIOD = re.compile(r"(19|20)\d\d([-/]\d\d){0,2}")


def find_header(rows: Sequence[Row], place: str) -> range:
    """The numbers of the header's rows. `rows` are the first that are not blank, and `place` ends in line or row."""
    wide = [row for row in rows if len(row.values) > 1]
    if not wide:
        return range(rows[0].number, rows[0].number + 1)
    usual = median_high(len(row.values) for row in wide)
    pairs = zip(rows, [*rows[1:], None], strict=True)
    at = next((i for i, (row, below) in enumerate(pairs) if not _is_title(row, below, usual)), 0)
    if at and not _follows_title(rows[:at], rows[at], rows[at + 1 :]):
        first, other = rows[0], rows[at]
        raise UserError(
            f"{place} {first.number}: “{first.values[0][:40]}” may be a title or the header, since the rows below "
            f"have more cells. Give --header-row {first.number} if it is the header, or --header-row {other.number} "
            f"if the header starts with “{other.values[0][:40]}”."
        )
    return range(rows[at].number, _last_row(rows[at:]) + 1)


def header_cells(rows: Sequence[Row]) -> list[str]:
    """One name per column, read downwards: `Sales` over `Q1` and `Q2` gives `Sales Q1` and `Sales Q2`."""
    width = max([len(row.cells) for row in rows] + [m.column + m.width for row in rows for m in row.merges])
    levels = [[row.cell(i) for i in range(width)] for row in rows]
    for row, level in zip(rows, levels, strict=True):
        for merge in row.merges:
            level[merge.column : merge.column + merge.width] = [row.cell(merge.column)] * merge.width
    if not any(row.merges for row in rows):
        # CSV keeps a merged heading in its first column alone.
        for level in levels[:-1]:
            for i in range(1, width):
                if not level[i] and levels[-1][i] and levels[-1][i - 1]:
                    level[i] = level[i - 1]
    return [" ".join(" ".join(dict.fromkeys(parts)).split()) for parts in zip(*levels, strict=True)]


def reads_as_header(row: Row) -> bool:
    """Headers are words, or a run of years or dates."""
    numbers = [value for value in row.values if is_number(value)]
    return not numbers or (len(numbers) > 1 and all(map(_PERIOD.fullmatch, numbers)))


def _is_title(row: Row, below: Row | None, usual: int) -> bool:
    covered = len(row.values) + sum(merge.width - 1 for merge in row.merges if row.cell(merge.column))
    if len(row.values) == 1 or covered * 2 < usual:
        return True
    if below is None or below.width <= row.width or row.merges or not reads_as_header(below):
        return False
    # Such as `Exported:, 2024-05-01`, or a title that its own comma has split.
    return below.gap(row) > 0 or row.values[0].endswith(":") or not reads_as_header(row)


def _follows_title(above: Sequence[Row], row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` is clearly a header, and not the first row under a header that is too short."""
    if not reads_as_header(row) or sum(len(other.values) > 1 for other in below) * 2 < max(len(below), 1):
        return False
    set_apart = row.number - above[0].number > len(above) or any(other.merges for other in above)
    over_numbers = any(not reads_as_header(other) for other in below)
    worded = " " in above[0].values[0] or len(above[0].cells) == len(row.cells)
    split_prose = any(cell.startswith(" ") for cell in row.cells[1:])
    return set_apart or over_numbers or (worded and not split_prose)


def _last_row(rows: Sequence[Row]) -> int:
    """A header goes on down as far as its merged cells do, and under a cell that heads several columns."""
    last = rows[0].number
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        if row.number > last:
            break
        merges = [merge for merge in row.merges if row.cell(merge.column)]
        last = max([last, *(row.number + merge.height - 1 for merge in merges)])
        if below and below.number == last + 1:
            grouped = {merge.column + i for merge in merges if merge.width > 1 for i in range(merge.width)}
            divided = any(below.cell(i) for i in grouped if not row.cell(i))
            if divided and not any(row.cell(i) and below.cell(i) for i in range(row.width) if i not in grouped):
                last = below.number
    return last
