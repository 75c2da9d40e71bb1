"""The content of a file or of standard input, what kind of input it is, and the user's say in reading it."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from charset_normalizer import from_bytes

from d2t.errors import UserError
from d2t.files import limits
from d2t.formats import recognise

Kind = Literal["csv", "workbook", "parquet", "json", "jsonl", "rdf", "text"]

STANDARD_INPUT = "-"
TABLE_KINDS: tuple[Kind, ...] = ("csv", "workbook", "parquet")
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SIGNATURES: dict[bytes, Kind] = {ZIP: "workbook", OLE: "workbook", b"PAR1\x15": "parquet"}
_KINDS: dict[str, Kind] = {
    ".csv": "csv",
    ".tsv": "csv",
    ".json": "json",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".ttl": "rdf",
    ".nt": "rdf",
    ".txt": "text",
}
_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", ".parquet")
# Left free, the library takes short cp1252 files for other code pages.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True, slots=True)
class Choices:
    """What settles an ambiguous file. Whatever is None is guessed.

    `header` holds the numbers of the header's rows, and is empty for a table that has none.
    `first_sheet` takes the first of several sheets, for callers that have no way to ask which.
    """

    sheet: str | None = None
    header: range | None = None
    encoding: str | None = None
    first_sheet: bool = False


UNCHOSEN = Choices()


@dataclass(frozen=True, slots=True)
class Source:
    """`name` is what messages call it. `kind` is None when no file extension tells.

    A workbook or a Parquet file has `content` and no `text`. `notes` say what was guessed in opening it.
    """

    name: str
    text: str
    kind: Kind | None = None
    content: bytes = b""
    choices: Choices = UNCHOSEN
    notes: tuple[str, ...] = ()

    def data_kind(self) -> Kind:
        """The kind, judged from the content if need be, when the input is data."""
        if self.kind not in (None, "text"):
            return self.prose_kind()
        if re.match(r"\s*(@prefix\s|@base\s|(?i:prefix)\s+\S*:\s*<|(<\w+:\S*>|_:\S+)\s+<\w+:)", self.text):
            return "rdf"
        first, *rest = self.text[:100_000].strip().splitlines() or [""]
        is_table = self.choices.header is not None or (rest and re.search(r"[,;\t]", first) and not recognise(first))
        return self._json_kind() or ("csv" if is_table else "text")

    def prose_kind(self) -> Kind:
        """The same when the input is text to parse, where a comma tells nothing."""
        return self.kind or self._json_kind() or "text"

    def _json_kind(self) -> Kind | None:
        return "json" if re.match(r'\s*(\[\s*)?\{\s*["}]', self.text) else None


def open_source(path: str | Path, choices: Choices = UNCHOSEN) -> Source:
    """Read a file, or standard input for `-`."""
    file = Path(path)
    if str(path) == STANDARD_INPUT:
        name, content = "standard input", sys.stdin.buffer.read(limits.MAX_FILE_BYTES + 1)
    else:
        name, content = file.name, _read(file)
    limits.require_file_size(len(content), name)
    for signature, kind in _SIGNATURES.items():
        if content.startswith(signature):
            return Source(name, "", kind, content, choices)
    if content and file.suffix.lower() in _BINARY_SUFFIXES:
        raise UserError(
            f"{name} is not the workbook or Parquet file that its name says. If it is CSV, rename it. "
            "Otherwise open it in a spreadsheet and save it as XLSX."
        )
    text, notes = _decode(content, name, choices.encoding)
    return Source(name, text, _KINDS.get(file.suffix.lower()), choices=choices, notes=notes)


def header_rows(typed: str) -> range:
    """The rows that the user means by `3`, `3-4`, or `0` for none."""
    if typed.strip() == "0":
        return range(0)
    match = re.fullmatch(r"\s*([1-9]\d{0,8})(?:-(\d{1,9}))?\s*", typed)
    if not match or not (rows := range(int(match[1]), int(match[2] or match[1]) + 1)):
        raise UserError(f"--header-row takes a number such as 3, a range such as 3-4, or 0 for none, not “{typed}”.")
    return rows


def require_unicode(text: str, name: str) -> str:
    """Refuse the half characters that JSON escapes and undecodable arguments can carry, which nothing can print."""
    if half := re.search(r"[\ud800-\udfff]", text):
        raise UserError(f"{name} holds U+{ord(half[0]):04X}, which is not a character.")
    return text


@contextmanager
def refusing_damage(name: str, kind: str) -> Iterator[None]:
    """The libraries meet a damaged file with whatever exception their parsers run into."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise UserError(f"{name} is damaged, or is not {kind} ({cause}).") from error


def _read(path: Path) -> bytes:
    try:
        limits.require_file_size(path.stat().st_size, path.name)
        with path.open("rb") as file:
            return file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error


def _decode(content: bytes, name: str, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    # Data is too unlike prose to be judged by its looks, so a candidate is ruled out only by failing to decode.
    found = from_bytes(
        content,
        cp_isolation=[encoding] if encoding else _ENCODINGS,
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in (text := str(found).removeprefix("\ufeff")):
        tried = encoding or "UTF-8, UTF-16 or Windows-1252"
        cause = f"is not text in {tried}" + ("" if found is None else " (it holds zero bytes)")
        raise UserError(f"{name} {cause}. Name its encoding with --encoding, or save it as UTF-8.")
    if not text.strip():
        raise UserError(f"There is nothing to read: {name} is empty.")
    note = f"{name} is not UTF-8, and was read as Windows-1252. If letters look wrong, give --encoding."
    return text, (note,) if found.encoding == "cp1252" and not encoding else ()
