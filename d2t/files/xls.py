"""Excel workbooks from before 2007."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from d2t.files.number_format import displayed
from d2t.files.table import Merge, Row, Sheet

_LOCAL_DATE = 14


def xls_sheets(content: bytes) -> list[Sheet]:
    # The library would log to standard output, among the results.
    book = xlrd.open_workbook(file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    return [Sheet(sheet.name, bool(sheet.visibility), _rows(book, sheet)) for sheet in book.sheets()]


def _rows(book: Any, sheet: Any) -> Iterator[Row]:
    merges: dict[int, list[Merge]] = {}
    for top, bottom, left, right in sheet.merged_cells:
        merges.setdefault(top, []).append(Merge(left, right - left, bottom - top))
    for i in range(sheet.nrows):
        yield Row(i + 1, [_text(book, cell) for cell in sheet.row(i)], merges.get(i, ()))


def _text(book: Any, cell: Any) -> str:
    key = book.xf_list[cell.xf_index].format_key
    code = BUILTIN_FORMATS[key] if key == _LOCAL_DATE else book.format_map[key].format_str or "General"
    value = cell.value
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code[value]
    elif cell.ctype == xlrd.XL_CELL_DATE:
        value = from_excel(value, MAC_EPOCH if book.datemode else WINDOWS_EPOCH, is_timedelta_format(code))
    return displayed(value, code)
