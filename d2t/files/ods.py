"""OpenDocument spreadsheets, which store each cell's text as it is displayed."""

from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from d2t.files.limits import MAX_CELL_CHARACTERS, MAX_COLUMNS, require_shape
from d2t.files.table import Merge, Row, Sheet

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "style", "table", "text")
)
_VALUES = [_OFFICE + name for name in ("string-value", "date-value", "time-value", "boolean-value", "value")]
_SPACES = {_TEXT + "s": " ", _TEXT + "tab": "\t", _TEXT + "line-break": "\n"}


def ods_sheets(archive: ZipFile, name: str) -> list[Sheet]:
    hidden_styles = set()
    sheets: list[Sheet] = []
    for element in _elements(archive):
        if element.tag == _STYLE + "style" and any(child.get(_TABLE + "display") == "false" for child in element):
            hidden_styles.add(element.get(_STYLE + "name"))
        elif element.tag == _TABLE + "table":
            hidden = element.get(_TABLE + "style-name") in hidden_styles
            sheets.append(Sheet(element.get(_TABLE + "name", ""), hidden, _rows(archive, len(sheets), name)))
    return sheets


def _elements(archive: ZipFile) -> Iterator[Element]:
    """Each element as it closes. Rows are then emptied, so that the document is never all in memory."""
    with archive.open("content.xml") as part:
        for _, element in iterparse(part):
            yield element
            if element.tag == _TABLE + "table-row":
                element.clear()


def _rows(archive: ZipFile, index: int, name: str) -> Iterator[Row]:
    elements = _elements(archive)
    for _ in islice((element for element in elements if element.tag == _TABLE + "table"), index):
        pass
    number = 1
    for element in elements:
        if element.tag == _TABLE + "table":
            return
        if element.tag == _TABLE + "table-row":
            repeats = _count(element, "rows-repeated")
            cells, merges = _cells(element, f"{name}, row {number}")
            if cells:
                require_shape(repeats, len(cells), name)
                yield from (Row(number + i, list(cells), merges) for i in range(repeats))
            number += repeats


def _cells(row: Element, place: str) -> tuple[list[str], list[Merge]]:
    """Empty cells are spelled out only before a filled one, since a row may end in thousands of them."""
    cells: list[str] = []
    merges = []
    column = 0
    for cell in row:
        repeats = _count(cell, "columns-repeated")
        if cell.tag == _TABLE + "table-cell" and (text := _text(cell)):
            require_shape(1, column + repeats, place)
            cells += [""] * (column - len(cells)) + [text] * repeats
            width, height = _count(cell, "columns-spanned"), _count(cell, "rows-spanned")
            if width * height > 1:
                merges.append(Merge(column, min(width, MAX_COLUMNS), height))
        column += repeats
    return cells, merges


def _count(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _text(cell: Element) -> str:
    text = "\n".join(_inline(paragraph) for paragraph in cell.findall(_TEXT + "p"))
    return text or next(filter(None, map(cell.get, _VALUES)), "")


def _inline(element: Element) -> str:
    if element.tag in _SPACES:
        return _SPACES[element.tag] * min(int(element.get(_TEXT + "c", 1)), MAX_CELL_CHARACTERS)
    return (element.text or "") + "".join(_inline(child) + (child.tail or "") for child in element)
