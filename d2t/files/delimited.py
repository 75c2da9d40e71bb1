"""CSV, with commas, semicolons, tabs or bars between the cells. Every cell is text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Generator
from itertools import islice

from d2t.errors import UserError
from d2t.files.limits import MAX_CELL_CHARACTERS, MAX_FILE_BYTES
from d2t.files.source import Source
from d2t.files.table import Row

# A tie goes to the earlier one, since a comma is the likeliest to be part of a cell.
_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\x1f"
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE_ROWS = 50


def csv_rows(source: Source) -> Generator[Row, None, None]:
    """Each row, numbered by the line that it starts on."""
    declared = _DECLARED.match(source.text)
    text = "\n" + source.text[declared.end() :] if declared else source.text
    header = source.choices.header
    sample = "".join(islice(io.StringIO(text[:MAX_CELL_CHARACTERS], newline=""), header[0] - 1 if header else 0, None))
    first = re.split(r"[\r\n]", sample.lstrip("\r\n"), maxsplit=1)[0]
    if declared:
        delimiter = declared[1]
    elif header and first and not set(first) & set(_DELIMITERS + '"'):
        delimiter = _ONE_COLUMN
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(sample, candidate))
    # A space after every comma of the header is the typist's habit and no part of the cells.
    spaced = delimiter != " " and 0 < first.count(delimiter) == first.count(delimiter + " ")
    # At its own limit the csv module loses its place, and the rows after a long cell with it.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=spaced, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, cells, lines=reader.line_num + 1 - line)
            line = reader.line_num + 1
    except csv.Error as error:
        place = f"{source.name}, line {line}"
        hint = "Close each quote, and double any quote inside a quoted cell."
        raise UserError(f"{place}: not valid CSV ({error}). {hint}") from error


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    """How well a delimiter suits: it splits many rows, alike, with none unsplit among them; then into how many."""
    rows = (cells for cells in csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter) if any(cells))
    counts = [len(cells) for cells in islice(rows, _SAMPLE_ROWS)]
    split = [i for i, count in enumerate(counts) if count > 1]
    if not split:
        return 0, 0
    ((usual, alike),) = Counter(counts[i] for i in split).most_common(1)
    unsplit = split[-1] - split[0] + 1 - len(split)
    return max(len(split) + alike - 2 * unsplit, 1), usual
