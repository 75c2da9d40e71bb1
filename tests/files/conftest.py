"""Writers of sample workbooks. A sheet is a list of rows, and a merge is (top, left, bottom, right), from 0."""

from xml.sax.saxutils import escape
from zipfile import ZipFile

import openpyxl
import pytest
import xlwt


def write_xlsx(path, sheets, merges=(), hidden=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for r, c, value, code in _cells(rows):
            sheet.cell(r + 1, c + 1, value).number_format = code
        for top, left, bottom, right in merges:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def write_xls(path, sheets, merges=(), hidden=()):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name, cell_overwrite_ok=True)
        sheet.visibility = int(name in hidden)
        for top, left, bottom, right in merges:
            sheet.merge(top, bottom, left, right)
        for r, c, value, code in _cells(rows):
            sheet.write(r, c, value, xlwt.easyxf(num_format_str=code))
    book.save(path)


def write_ods(path, sheets, merges=(), hidden=()):
    spans = {
        (top, left): f'table:number-rows-spanned="{bottom - top + 1}" table:number-columns-spanned="{right - left + 1}"'
        for top, left, bottom, right in merges
    }
    body = ""
    for name, rows in sheets.items():
        body += f'<table:table table:name="{name}" table:style-name="{"off" if name in hidden else "on"}">'
        for r, row in enumerate(rows):
            body += "<table:table-row>"
            for c, cell in enumerate(row):
                text = escape(cell).replace(" ", "<text:s/>")
                body += f"<table:table-cell {spans.get((r, c), '')}><text:p>{text}</text:p></table:table-cell>"
            body += '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
        body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
        body += "</table:table>"
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "style", "table", "text")
    )
    style = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>'
    with ZipFile(path, "w") as archive:
        archive.writestr("content.xml", f"<office:document-content {spaces}>{style}{body}</office:document-content>")


def _cells(rows):
    """A cell is a value, or a value and its number format."""
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell != "":
                yield r, c, *(cell if isinstance(cell, tuple) else (cell, "General"))


@pytest.fixture(params=["xlsx", "xls", "ods"])
def workbook(request, tmp_path):
    def write(sheets, **options):
        path = tmp_path / f"book.{request.param}"
        {"xlsx": write_xlsx, "xls": write_xls, "ods": write_ods}[request.param](path, sheets, **options)
        return path

    return write
