"""Excel workbooks since 2007."""

import io
import re
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from d2t.files.limits import MAX_COLUMNS
from d2t.files.number_format import displayed
from d2t.files.table import Merge, Row, Sheet

_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^<>]*t="str")[^<>]*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>')
_LAST_ROW = 1_048_576


def xlsx_sheets(content: bytes, notes: list[str]) -> list[Sheet]:
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    return [Sheet(sheet.title, sheet.sheet_state != "visible", _rows(sheet, notes)) for sheet in book.worksheets]


def _rows(sheet: Any, notes: list[str]) -> Iterator[Row]:
    merges = _scan(sheet, notes)
    # Some programs record a wrong size, at which the library would stop.
    sheet.reset_dimensions()
    for number, cells in enumerate(sheet.iter_rows(), 1):
        if number > _LAST_ROW:
            raise ValueError(f"a sheet ends at row {_LAST_ROW:,}")
        yield Row(number, [_text(cell) for cell in cells], merges.get(number, ()))


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    return unescape(value) if isinstance(value, str) else displayed(value, cell.number_format)


def _scan(sheet: Any, notes: list[str]) -> dict[int, list[Merge]]:
    """The merged cells by top row. Reading row by row, the library tells of neither these nor resultless formulas."""
    with sheet._get_source() as part:
        xml = part.read()
    if cells := _UNCALCULATED.findall(xml):
        notes.append(
            f"Formulas with no saved result were read as empty: {len(cells):,} in “{sheet.title}”, from "
            f"{cells[0].decode()}. Open the workbook in a spreadsheet and save it to calculate them."
        )
    merges: dict[int, list[Merge]] = {}
    for reference in _MERGE.findall(xml):
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(reference.decode()))
        merges.setdefault(top, []).append(Merge(left - 1, min(right - left + 1, MAX_COLUMNS), bottom - top + 1))
    return merges
