"""A table as an Excel workbook in which every cell is text."""

import io

from d2t.errors import UserError
from d2t.files.table import Table

MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
_MAX_WIDTH = 80
_SIZED_ROWS = 200
_WAY_OUT = "CSV and JSONL have no such limit."


def require_fit(table: Table) -> None:
    """The library would cut a long cell and drop the rows past the last."""
    if len(table.rows) >= MAX_ROWS:
        raise UserError(
            f"XLSX holds {MAX_ROWS - 1:,} rows under a header, and there are {len(table.rows):,}. {_WAY_OUT}"
        )
    for number, cells in enumerate([table.header, *table.rows]):
        for column, cell in enumerate(cells, 1):
            # Excel counts UTF-16 units, of which an emoji has two.
            if len(cell) * 2 > MAX_CELL_LENGTH and (length := len(cell.encode("utf-16-le")) // 2) > MAX_CELL_LENGTH:
                place = f"{f'row {number:,}' if number else 'the header'}, column {column}"
                raise UserError(
                    f"XLSX holds {MAX_CELL_LENGTH:,} characters a cell, and {place} has {length:,}. {_WAY_OUT}"
                )


def xlsx_bytes(table: Table) -> bytes:
    from xlsxwriter import Workbook

    require_fit(table)
    buffer = io.BytesIO()
    # Left to itself, the library passes the user's cells through temporary files.
    with Workbook(buffer, {"in_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet()
        # With the Text format, a cell stays text even after the user edits it.
        plain, bold = book.add_format({"num_format": "@"}), book.add_format({"num_format": "@", "bold": True})
        for row, cells in enumerate([table.header, *table.rows]):
            for column, cell in enumerate(cells):
                if cell:
                    sheet.write_string(row, column, cell, plain if row else bold)
        for column, sample in enumerate(zip(table.header, *table.rows[:_SIZED_ROWS], strict=True)):
            sheet.set_column(column, column, min(max(map(len, sample)) + 2, _MAX_WIDTH))
        sheet.freeze_panes(1, 0)
    return buffer.getvalue()
