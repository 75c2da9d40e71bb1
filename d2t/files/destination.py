"""Where results are saved: never over the input, and whole or not at all."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from d2t.errors import UserError
from d2t.files.outputs import Output
from d2t.files.source import STANDARD_INPUT
from d2t.files.table import Table
from d2t.files.xlsx_output import require_fit

_SUFFIXES = (".csv", ".xlsx", ".jsonl", ".txt")


def check_destination(path: Path, source: Path | None = None) -> None:
    """Find out before the work is done whether its results can be saved."""
    if path.suffix.lower() not in _SUFFIXES:
        raise UserError(f"Cannot write {path}: the name should end in .csv, .xlsx, .jsonl or .txt.")
    if path.is_dir():
        raise UserError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}.")
    if source and _is_input(path, source):
        raise UserError(f"Cannot write {path}: it is the input. Choose another name.")


def check_capacity(path: Path, table: Table) -> None:
    """Find out before the work is done whether the file can hold the input's own cells."""
    if path.suffix.lower() == ".xlsx":
        require_fit(table)


def save(output: Output, path: Path) -> None:
    """Write in the form that the name asks for. An existing file is replaced whole or not at all."""
    content = output.encode(path.suffix.lower())
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        try:
            with partial.open("wb") as file:
                # A file that was private stays private. Some drives keep no modes.
                with suppress(OSError):
                    shutil.copymode(path, partial)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _is_input(path: Path, source: Path) -> bool:
    """The input may have another name, or be redirected to standard input."""
    try:
        read = os.fstat(sys.stdin.fileno()) if str(source) == STANDARD_INPUT else source.stat()
        return os.path.samestat(read, path.stat())
    except OSError:
        return False
