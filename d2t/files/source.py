"""The text of a file or of standard input, and what kind of input it is."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from d2t.errors import UserError
from d2t.formats import recognise

Kind = Literal["csv", "jsonl", "text"]

STANDARD_INPUT = "-"
_KINDS: dict[str, Kind] = {".csv": "csv", ".tsv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".txt": "text"}
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_RESAVE = "Save it as UTF-8 (“CSV UTF-8” in Excel) and try again."


@dataclass(frozen=True, slots=True)
class Source:
    """`name` is what messages call it. `kind` is None when no file extension tells."""

    name: str
    text: str
    kind: Kind | None = None

    def data_kind(self) -> Kind:
        """The kind, judged from the content if need be, when the input is data."""
        if self.kind or self._starts_with_object():
            return self.kind or "jsonl"
        first, *rest = self.text.strip().splitlines() or [""]
        return "csv" if rest and re.search(r"[,;\t]", first) and not recognise(first) else "text"

    def prose_kind(self) -> Kind:
        """The same when the input is text to parse, where a comma tells nothing."""
        return self.kind or ("jsonl" if self._starts_with_object() else "text")

    def _starts_with_object(self) -> bool:
        return bool(re.match(r'\s*\{\s*["}]', self.text))


def open_source(path: str | Path) -> Source:
    """Read a file, or standard input for `-`."""
    if str(path) == STANDARD_INPUT:
        return Source("standard input", _decode(sys.stdin.buffer.read(), "standard input"))
    path = Path(path)
    if path.suffix.lower() in _WORKBOOKS:
        raise UserError(f"{path.name} is a workbook. Save the sheet as CSV and give that file.")
    try:
        content = path.read_bytes()
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    return Source(path.name, _decode(content, path.name), _KINDS.get(path.suffix.lower()))


def require_unicode(text: str, name: str) -> str:
    """Refuse the half characters that JSON escapes and undecodable arguments can carry, which nothing can print."""
    if half := re.search(r"[\ud800-\udfff]", text):
        raise UserError(f"{name} holds U+{ord(half[0]):04X}, which is not a character.")
    return text


def _decode(content: bytes, name: str) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{name} is not UTF-8 text (see line {line}). {_RESAVE}") from error
    if "\0" in text:
        raise UserError(f"{name} is not UTF-8 text (it holds zero bytes). {_RESAVE}")
    if not text.strip():
        raise UserError(f"There is nothing to read: {name} is empty.")
    return text
