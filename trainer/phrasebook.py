"""The phrasebook: model-written wordings for the columns of many tables. docs/training.md gives its format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from d2t.facts import Fact
from trainer.corpora import read_lines

PHRASES = Path(__file__).parent / "phrases"
SLOT = re.compile(r"\{(\d+)(?:\?([^{}|]*)\|([^{}|]*)|(!))?\}")
_MISSING = {"", "na", "n/a", "nan", "null", "none", "-", "–", "—", "?", "unknown"}


@dataclass(frozen=True, slots=True)
class Entry:
    """One table's rows and wordings. Cells that cannot be stated are empty."""

    table: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    subject: str
    noun: str
    person: bool
    phrases: tuple[str, ...]
    texts: tuple[str, ...]
    flags: frozenset[int]


def columns(markup: str) -> list[int]:
    """The columns that a phrase or a text states, in its order."""
    return [int(slot[1]) for slot in SLOT.finditer(markup)]


def read_entries(pool: Path | None) -> list[Entry]:
    """Invented tables carry their rows. The others are used only if `pool` has theirs."""
    pooled = {table["id"]: table["rows"] for table in read_lines(pool)} if pool else {}
    entries = []
    files = [path for path in sorted(PHRASES.glob("*.jsonl")) if not path.name.startswith(("flags", "prose", "graphs"))]
    for line in (line for path in files for line in read_lines(path)):
        wordings = " ".join([*line["phrases"], *line["texts"]])
        flags = frozenset(int(slot[1]) for slot in SLOT.finditer(wordings) if slot[2] is not None)
        rows = line.get("rows") or pooled.get(line["table"], [])
        cells = tuple(tuple(_cell(cell, column in flags) for column, cell in enumerate(row)) for row in rows)
        if cells and line["phrases"]:
            details = (line["subject"] or "", line["noun"], line["person"])
            wording = (tuple(line["phrases"]), tuple(line["texts"]))
            entries.append(Entry(line["table"], tuple(line["header"]), cells, *details, *wording, flags))
    return entries


def read_flags() -> Iterator[Entry]:
    """The lone yes/no columns, each as a table of one column."""
    for line in read_lines(PHRASES / "flags.jsonl"):
        phrases = tuple(f"{{0?{yes}|{no}}}" for yes, no in zip(line["yes"], line["no"], strict=False))
        yield Entry(line["header"], (line["header"],), (("yes",),), "", "", False, phrases, (), frozenset({0}))


def _cell(cell: str, flag: bool) -> str:
    cell = " ".join(cell.split())
    if flag:
        return "yes"
    return "" if cell.lower() in _MISSING or Fact("", "", cell).flag is not None else cell
