"""Reading and writing by a notation's name, and recognising one."""

import re
from collections.abc import Callable

from d2t.errors import UserError
from d2t.facts import NOTATIONS, Notation, Record
from d2t.formats import graph, mr, table, triples
from d2t.formats.syntax import malformed, mask

_READERS: dict[Notation, Callable[[str], Record]] = {
    "graph": graph.read,
    "triples": triples.read,
    "mr": mr.read,
    "table": table.read,
}
_WRITERS: dict[Notation, Callable[[Record], str]] = {
    "graph": graph.write,
    "triples": triples.write,
    "mr": mr.write,
    "table": table.write,
}
_EXPECTED = (
    "expected a graph ([HEAD] Ada [TYPE] home [TAIL] Leeds), triples (Ada : home : Leeds), "
    "a meaning representation (name[Ada], home[Leeds]) or a table (<table> <cell> …)"
)


def read(text: str, notation: Notation | None = None) -> Record:
    """The record that `text` holds. Its notation is recognised unless it is named."""
    if not text.strip():
        raise UserError(f"The data is empty: {_EXPECTED}.")
    notation = notation or recognise(text)
    if notation is None:
        raise malformed("data", _EXPECTED, text, 0)
    return _READERS[as_notation(notation)](text)


def write(record: Record, notation: Notation) -> str:
    """One line that `read` turns back into the same facts."""
    text = _WRITERS[as_notation(notation)](record)
    # A first value such as "<table>" would be taken for the start of another notation.
    return text if not text or recognise(text) == notation else "\\" + text


def recognise(text: str) -> Notation | None:
    """The notation that `text` seems to be in, well formed or not."""
    masked = mask(text).strip()
    if graph.TAG.match(masked):
        return "graph"
    if table.TAG.match(masked):
        return "table"
    if triples.COLON.search(re.sub(r"\[[^\[\]]*\]", "#", masked)):
        return "triples"
    if re.search(rf"\s{graph.TAG.pattern}", masked):
        return "graph"
    if "[" in masked:
        return "mr"
    return "table" if table.TAG.search(masked) else None


def as_notation(name: str) -> Notation:
    """The notation of this name."""
    for notation in NOTATIONS:
        if name == notation:
            return notation
    raise UserError(f"There is no notation “{name}”. Choose from {', '.join(NOTATIONS)}.")
