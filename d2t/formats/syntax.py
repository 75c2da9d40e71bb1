"""What the notations share: escapes, names, and errors that point at a place.

A reader finds its separators in a mask of the text, where every escape is blotted out and offsets are unchanged.
"""

import re
from collections.abc import Iterable

from d2t.errors import UserError
from d2t.facts import Fact

# Line breaks are \u000a and not \n, so that a typed C:\new needs no escaping.
_ESCAPE = re.compile(r'\\(?:([\\\[\]<|:,;_"])|u(?![dD][89a-fA-F])([0-9a-fA-F]{4}))')
_INVISIBLE = re.compile(r"\A\s|\s\Z|[\x00-\x08\x0a-\x1f\x7f\x85\u2028\u2029]")
_QUOTED = re.compile(r'"[^"]*"')

UNNAMED_RELATION = "value"


def mask(text: str) -> str:
    return _ESCAPE.sub(lambda match: "#" * len(match[0]), text)


def escape(text: str, special: str) -> str:
    """Make `text` safe between separators. The pattern `special` matches the characters that would be syntax."""
    pieces = list(text)
    for match in re.finditer(special, text):
        pieces[match.start()] = "\\" + match[0]
    for match in _INVISIBLE.finditer(text):
        pieces[match.start()] = f"\\u{ord(match[0]):04x}"
    for i in reversed([i for i, char in enumerate(text) if char == "\\"]):
        if i == len(text) - 1 or _ESCAPE.match("".join(pieces[i : i + 6])):
            pieces[i] = "\\\\"
    return "".join(pieces)


def unescape(raw: str) -> str:
    """The text between two separators, without its padding."""
    return _ESCAPE.sub(_escaped_char, raw.strip())


def escape_name(name: str, special: str) -> str:
    """Like `escape`, for the subjects and values of graphs and triples."""
    return escape(name, special + r'|_|\A"(?=[^"]*"\Z)') or '""'


def unescape_name(raw: str) -> str:
    """Like `unescape`, but underscores are spaces and enclosing quotes are dropped."""
    raw = raw.strip()
    if _QUOTED.fullmatch(mask(raw)):
        raw = raw[1:-1]
    spaced = "".join(" " if masked == "_" else char for char, masked in zip(raw, mask(raw), strict=True))
    return unescape(spaced.strip() or raw)


def plain_name(name: str) -> str:
    """`unescape_name` for a JSON string, in which a backslash is only a backslash."""
    return unescape_name(name.replace("\\", "\\\\"))


def stated(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The facts that say something: an empty value is left unsaid."""
    return tuple(fact for fact in facts if fact.value)


def by_subject(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    groups: dict[str, list[Fact]] = {}
    for fact in facts:
        groups.setdefault(fact.subject, []).append(fact)
    return groups


def malformed(kind: str, cause: str, text: str, offset: int) -> UserError:
    """The error for the first thing that is written at or after `offset`."""
    offset = min(len(text) - len(text[offset:].lstrip()), len(text.rstrip()))
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    excerpt = text[offset : offset + 30].strip().split("\n")[0]
    place = f"near “{excerpt}”" if excerpt else "at the end"
    return UserError(f"Cannot read the {kind} at line {line}, column {column} ({place}): {cause}.")


def _escaped_char(match: re.Match[str]) -> str:
    return match[1] or chr(int(match[2], 16))
