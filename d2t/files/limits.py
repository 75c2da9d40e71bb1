"""How large an input may be. Each limit is checked before the work that it guards."""

from collections.abc import Iterable

from d2t.errors import UserError

MAX_FILE_BYTES = 500_000_000
MAX_UNPACKED_BYTES = 1_000_000_000
MAX_COLUMNS = 2_000
MAX_CELL_CHARACTERS = 100_000
# A few bytes of a workbook or of Parquet can stand for any number of repeated cells.
MAX_CELLS = 100_000_000


def require_file_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise UserError(f"{name} is over the limit of {MAX_FILE_BYTES // 10**6:,} MB. Split it into smaller files.")


def require_unpacked_size(size: int, name: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise UserError(f"{name} unpacks to {size // 10**6:,} MB, and the limit is {limit:,} MB. Split it up.")


def require_shape(rows: int, columns: int, place: str) -> None:
    if columns > MAX_COLUMNS:
        raise UserError(f"{place} has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise UserError(f"{place}: the table is over the limit of {MAX_CELLS:,} cells. Split it up.")


def require_lengths(lengths: Iterable[int], place: str) -> None:
    if max(lengths, default=0) > MAX_CELL_CHARACTERS:
        raise UserError(f"{place} has a cell over the limit of {MAX_CELL_CHARACTERS:,} characters.")
