"""Meaning representations: `name[The Mill], eatType[pub], familyFriendly[no]`.

The first `name` slot is the subject. Facts about several subjects are written as several of these, with `|` between.
"""

import re
from collections.abc import Sequence

from d2t.facts import Fact, Record
from d2t.formats.syntax import UNNAMED_RELATION, by_subject, escape, malformed, mask, stated, unescape

Slot = tuple[str, str]

_SLOT = re.compile(r"([^\[\],;|]*)(\[?)([^\[\]]*)(\]?)")
_SEPARATOR = re.compile(r"\s*[,;|]\s*|[^\S\n]*\n\s*|\s*\Z")
_SLOT_SPECIAL = r"[\[\],;|]|(?<!\S):(?!\S)"
_VALUE_SPECIAL = r"[\[\]]"


def read(text: str) -> Record:
    return from_groups(_groups(text))


def write(record: Record) -> str:
    return " | ".join(
        ", ".join(f"{escape(slot, _SLOT_SPECIAL)}[{escape(value, _VALUE_SPECIAL)}]" for slot, value in group)
        for group in to_groups(record)
    )


def from_groups(groups: Sequence[Sequence[Slot]]) -> Record:
    """The record of one list of slots per subject."""
    if len(groups) == 1:
        return _from_slots(groups[0])
    # With several subjects this is a graph, whose names are subjects and not facts of their own.
    facts: list[Fact] = []
    for record in map(_from_slots, groups):
        facts += [fact for i, fact in enumerate(record.facts) if i not in record.key] or record.facts
    return Record(tuple(facts), "mr")


def to_groups(record: Record) -> list[list[Slot]]:
    subjects = by_subject(record.facts)
    groups = []
    for subject, facts in subjects.items():
        slots = [(fact.relation or UNNAMED_RELATION, fact.value) for fact in facts]
        needs_name = _name(slots) != subject or (subject and len(subjects) > 1)
        groups.append([("name", subject), *slots] if needs_name else slots)
    return groups


def starts_group(slot: str, group: Sequence[Slot]) -> bool:
    """Whether a line that starts with this slot is about a new subject: it gives a second name."""
    return _is_name(slot) and bool(_name(group))


def _from_slots(slots: Sequence[Slot]) -> Record:
    name = _name(slots)
    facts = stated(Fact(name, slot, value) for slot, value in slots)
    key = [i for i, fact in enumerate(facts) if name and _is_name(fact.relation)]
    return Record(facts, "mr", key=tuple(key[:1]))


def _groups(text: str) -> list[list[Slot]]:
    masked = mask(text)
    groups: list[list[Slot]] = [[]]
    position, starts_line = 0, True
    while position < len(text):
        slot = _SLOT.match(masked, position)
        assert slot, "every part of the pattern is optional"
        if cause := _fault(slot):
            raise malformed("meaning representation", cause, text, position)
        name, value = unescape(text[slice(*slot.span(1))]), unescape(text[slice(*slot.span(3))])
        if starts_line and starts_group(name, groups[-1]):
            groups.append([])
        groups[-1].append((name, value))
        separator = _SEPARATOR.match(masked, slot.end())
        if not separator:
            raise malformed("meaning representation", "expected a comma between slots", text, slot.end())
        if "|" in separator[0]:
            groups.append([])
        position, starts_line = separator.end(), "\n" in separator[0]
    return [group for group in groups if group]


def _fault(slot: re.Match[str]) -> str:
    if not slot[2] or "\n" in slot[1].strip():
        return "expected “slot[value]”"
    if not slot[1].strip():
        return "the slot has no name"
    if not slot[4]:
        return "this slot's “[” is not closed (write “\\[” and “\\]” for brackets inside a value)"
    return ""


def _name(slots: Sequence[Slot]) -> str:
    return next((value for slot, value in slots if _is_name(slot)), "")


def _is_name(slot: str) -> bool:
    return slot.lower() == "name"
