"""The rows of one sheet of a workbook. Each format's library is imported only when it is needed."""

import io
import warnings
from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import chain, islice
from zipfile import ZipFile

from d2t.errors import UserError
from d2t.files.limits import require_unpacked_size
from d2t.files.source import OLE, Source, refusing_damage
from d2t.files.table import Row, Sheet

_PEEK_ROWS = 30


def workbook_rows(source: Source, notes: list[str]) -> Generator[Row, None, None]:
    with refusing_damage(source.name, "an XLSX, XLS or ODS workbook"), warnings.catch_warnings():
        # They are about styles and extensions that would be lost in saving.
        warnings.filterwarnings("ignore", module="openpyxl")
        sheets = _sheets(source, notes)
        wanted = source.choices.sheet
        sheet = _only_table(sheets, source, notes) if wanted is None else _named(sheets, wanted, source.name)
        yield from sheet.rows


def _sheets(source: Source, notes: list[str]) -> list[Sheet]:
    if source.content.startswith(OLE):
        if "EncryptedPackage".encode("utf-16-le") in source.content:
            raise UserError(f"{source.name} is protected by a password. Save a copy without one.")
        from d2t.files.xls import xls_sheets

        return xls_sheets(source.content)
    archive = ZipFile(io.BytesIO(source.content))
    require_unpacked_size(sum(part.file_size for part in archive.infolist()), source.name)
    parts = archive.namelist()
    if "content.xml" in parts:
        from d2t.files.ods import ods_sheets

        return ods_sheets(archive, source.name)
    if any(part.endswith("workbook.xml") for part in parts):
        from d2t.files.xlsx import xlsx_sheets

        return xlsx_sheets(source.content, notes)
    raise UserError(f"{source.name} is an archive, but no XLSX or ODS workbook. Unpack it, or save it as XLSX or CSV.")


def _named(sheets: Sequence[Sheet], wanted: str, name: str) -> Sheet:
    """A sheet's name wins over another sheet's number."""
    by_number = {str(number): sheet for number, sheet in enumerate(sheets, 1)}
    by_name = {sheet.name.strip().casefold(): sheet for sheet in sheets}
    if sheet := (by_number | by_name).get(wanted.strip().casefold()):
        return sheet
    raise UserError(f"{name} has no sheet “{wanted}”. Its sheets are {_listed(sheets)}.")


def _only_table(sheets: Sequence[Sheet], source: Source, notes: list[str]) -> Sheet:
    """A visible sheet wins over a hidden one, and a table over a page of notes. A tie is the user's to break."""
    ranked = []
    for sheet in sheets:
        filled = (row for row in sheet.rows if row.width)
        if head := list(islice(filled, _PEEK_ROWS)):
            rank = len(head) > 1, not sheet.hidden, sum(len(row.values) > 1 for row in head) > 1
            ranked.append((rank, replace(sheet, rows=chain(head, filled))))
    if not ranked:
        raise UserError(" ".join([f"There is nothing to read: {source.name} has no filled cells.", *notes]))
    best = max(rank for rank, _ in ranked)
    chosen, *rivals = (sheet for rank, sheet in ranked if rank == best)
    if rivals and not source.choices.first_sheet:
        raise UserError(f"{source.name} has several sheets: {_listed([chosen, *rivals])}. Choose one with --sheet.")
    if others := [sheet for _, sheet in ranked if sheet is not chosen]:
        notes.append(f"Read the sheet “{chosen.name}”, and not {_listed(others)}. --sheet picks another.")
    return chosen


def _listed(sheets: Sequence[Sheet]) -> str:
    return ", ".join(f"“{sheet.name}”" for sheet in sheets)
