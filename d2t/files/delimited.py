"""CSV, with commas, semicolons, tabs or bars between the cells. Every cell is text."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from d2t.errors import UserError
from d2t.files.source import Source
from d2t.formats.rows import column_names

_DELIMITERS = ",;\t|"
_DECLARED = re.compile(r"sep=(.)\r?\n")
_SAMPLE_ROWS = 20


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of text cells, each as wide as the header."""

    header: list[str]
    rows: list[list[str]]


def read_csv(source: Source) -> Table:
    """The header is the first line that is not blank. A file whose cells may have slipped a column is refused."""
    lines = _lines(source)
    filled = [i for i, (_, cells) in enumerate(lines) if _width(cells)]
    if len(filled) < 2:
        raise UserError(f"{source.name} has no rows: it needs a line of headers and at least one line below.")
    (start, header), *body = lines[filled[0] : filled[-1] + 1]
    width = max(_width(cells) for _, cells in [(start, header), *body])
    if _width(header) == 1 and width > 1:
        raise UserError(
            f"{source.name}, line {start}: “{header[0][:40]}” is the only header, but the rows have {width} cells. "
            "Remove any title above the headers, and put quotes around cells that hold commas."
        )
    for line, cells in body:
        if _width(cells) > len(header):
            raise UserError(
                f"{source.name}, line {line}: {_width(cells)} cells under {len(header)} headers. "
                "Put quotes around cells that hold the separator, or add the missing header."
            )
    return Table(column_names(header[:width]), [(cells + [""] * width)[:width] for _, cells in body])


def _lines(source: Source) -> list[tuple[int, list[str]]]:
    """Each row, with the line that it starts on. Blank lines are no rows, though a line of empty cells is."""
    declared = _DECLARED.match(source.text)
    text = "\n" + source.text[declared.end() :] if declared else source.text
    delimiter = declared[1] if declared else max(_DELIMITERS, key=lambda candidate: _fit(text, candidate))
    # A space after every comma of the header is the typist's habit and no part of the cells.
    first = text.strip().partition("\n")[0]
    spaced = 0 < first.count(delimiter) == first.count(delimiter + " ")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=spaced, strict=True)
    lines = []
    line = 1
    try:
        for cells in reader:
            if len(cells) > 1 or _width(cells):
                lines.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        hint = "" if "limit" in str(error) else " Close each quote, and double any quote inside a quoted cell."
        raise UserError(f"{source.name}, line {line}: not valid CSV ({error}).{hint}") from error
    return lines


def _fit(text: str, delimiter: str) -> tuple[bool, int, int]:
    """How well a delimiter suits: it splits the header, then how many rows match the header, then into how many."""
    reader = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=delimiter)
    header, *rows = [len(cells) for cells in islice(filter(_width, reader), _SAMPLE_ROWS)] or [0]
    if header > 1:
        return True, rows.count(header), header
    # Under a title no delimiter splits the first line. The one that splits every other line still shows the mistake.
    return False, len(rows) > 1 and len(set(rows)) == 1 and rows[0] > 1, 0


def _width(cells: list[str]) -> int:
    """The number of cells, less the empty ones at the end."""
    return max((i for i, cell in enumerate(cells, 1) if cell.strip()), default=0)
