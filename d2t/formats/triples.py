"""Triples: `Ada Lin : birth place : Leeds | Leeds : country : England`, or one to a line.

A colon or a bar separates only when it stands alone, so `10:30` and `a|b` are ordinary values.
"""

import re
from collections.abc import Iterator

from d2t.facts import Fact, Record
from d2t.formats.syntax import UNNAMED_RELATION, escape, escape_name, malformed, mask, stated, unescape, unescape_name

COLON = re.compile(r"(?<!\S):(?!\S)")
_BETWEEN = re.compile(r"(?<!\S)\|(?!\S)|[\r\n]")
# An unclosed bracket would make the triples look like a meaning representation.
_SPECIAL = r"(?<!\S)[:|](?!\S)|\[(?![^\[\]]*\])"


def read(text: str) -> Record:
    masked = mask(text)
    facts = [
        _triple(text, list(_split(COLON, masked, start, end)))
        for start, end in _split(_BETWEEN, masked, 0, len(text))
        if text[start:end].strip()
    ]
    if not facts:
        raise malformed("triples", "expected “subject : relation : value”", text, 0)
    return Record(stated(facts), "triples")


def write(record: Record) -> str:
    return " | ".join(
        f"{escape_name(fact.subject, _SPECIAL)} : "
        f"{escape(fact.relation or UNNAMED_RELATION, _SPECIAL)} : "
        f"{escape_name(fact.value, _SPECIAL)}"
        for fact in record.facts
    )


def _triple(text: str, parts: list[tuple[int, int]]) -> Fact:
    if len(parts) < 3:
        cause = f"expected “subject : relation : value”, with spaces around each colon, but found {len(parts)} of the 3"
        raise malformed("triples", cause, text, parts[0][0])
    if len(parts) > 3:
        cause = "a third colon; put “ | ” between triples, or write “\\:” for a colon inside a value"
        raise malformed("triples", cause, text, parts[2][1])
    subject, relation, value = (text[start:end] for start, end in parts)
    if not relation.strip():
        raise malformed("triples", "the relation is missing", text, parts[0][1])
    if not value.strip():
        raise malformed("triples", "the value is missing", text, parts[1][1])
    return Fact(unescape_name(subject), unescape(relation), unescape_name(value))


def _split(separator: re.Pattern[str], masked: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for match in separator.finditer(masked, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end
