"""Templates: a checked text whose values are slots, filled again with any values of the same kinds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from d2t.facts import Record, Span
from d2t.wording.agreement import article, singular
from d2t.wording.align import Mention
from d2t.wording.headers import header_words
from d2t.wording.standins import kind_of

_ARTICLE = re.compile(r"(?:(?<![\w-])an?|(?:^|(?<=[.!?] ))An?)(?= $)")
_SENTENCE_END = re.compile(r"$| [A-Z]")
_NEXT_WORD = re.compile(r" ([A-Za-z]{3,})(?![\w-])")
_LAST_WORD = re.compile(r"(?<!\S)([A-Za-z]{3,}) $")
_COUNTED = re.compile(r"(?: (?!(?:and|or|of|in|on|at|to|for|from|with|by|as|is|was|has|per)\b)[a-z-]+){1,3}")
_UNITS = re.compile(r"(?:year|month|week|day|night|hour|minute|second|time|point|star|mile|unit)s|people|feet")


@dataclass(frozen=True, slots=True, order=True)
class Slot:
    """A stretch of a template that stands for a fact's value, or for its subject."""

    start: int
    end: int
    fact: int
    subject: bool = False

    def name(self, record: Record) -> str:
        """What a record puts here."""
        return record.facts[self.fact].subject if self.subject else record.facts[self.fact].value


@dataclass(frozen=True, slots=True)
class Template:
    """A text, its slots in order, and the span of each fact."""

    text: str
    slots: tuple[Slot, ...]
    spans: tuple[Span, ...]


def derive(record: Record, text: str, spans: tuple[Span, ...], mentions: tuple[Mention, ...]) -> Template:
    """The template of a text that has been aligned with its record."""
    stated = {(s.start, s.end): s.fact for s in reversed(spans) if record.facts[s.fact].flag is None}
    slots = [Slot(start, end, fact) for (start, end), fact in stated.items()]
    owners = {fact.value: (i, False) for i, fact in enumerate(record.facts)}
    owners |= {fact.subject: (i, True) for i, fact in enumerate(record.facts)}
    for mention in mentions:
        if not any(start < mention.end and mention.start < end for start, end in stated):
            slots.append(Slot(mention.start, mention.end, *owners[mention.name]))
    return Template(text, tuple(sorted(slots)), spans)


def fill(template: Template, record: Record) -> Template:
    """Put a record's values in, exactly, and make the words around them agree. Slots and spans move with them."""
    edits = sorted({edit for slot in template.slots for edit in _edits(template, slot, record)})
    pieces, moved, done, length = [], {}, 0, 0
    shifts = [(0, 0)]
    for start, end, new in edits:
        if start < done:
            continue
        length += start - done
        moved[start, end] = (length, length + len(new))
        pieces += [template.text[done:start], new]
        done, length = end, length + len(new)
        shifts.append((end, length - end))

    def place(start: int, end: int) -> tuple[int, int]:
        if (start, end) in moved:
            return moved[start, end]
        before, after = (next(shift for at, shift in reversed(shifts) if at <= edge) for edge in (start, end))
        return start + before, end + after

    return Template(
        "".join(pieces) + template.text[done:],
        tuple(Slot(*place(slot.start, slot.end), slot.fact, slot.subject) for slot in template.slots),
        tuple(Span(span.fact, *place(span.start, span.end)) for span in template.spans),
    )


def _edits(template: Template, slot: Slot, record: Record) -> Iterator[tuple[int, int, str]]:
    """What replaces which stretches of the text, for one slot."""
    text, fact = template.text, record.facts[slot.fact]
    value = slot.name(record)
    yield slot.start, slot.end, value
    if (found := _ARTICLE.search(text, max(0, slot.start - 3), slot.start)) and _outside_slots(template, found.start()):
        yield found.start(), found.end(), found[0][0] + article(value)[1:]
    quoted = text[slot.start - 1 : slot.start] in ('"', "“", "'")
    if record.notation != "graph" and kind_of(value) == "passage" and not quoted:
        yield slot.start, slot.start, "“"
        yield slot.end, slot.end, "”"
    elif value.endswith(".") and text[slot.end : slot.end + 1] == ".":
        yield slot.end, slot.end + 1, ""
    elif text[slot.end - 1] == "." and not value.endswith(".") and _SENTENCE_END.match(text, slot.end):
        yield slot.end, slot.end, "."
    if echo := _echo(template, slot, value):
        yield *echo, ""
    if value == "1" and not slot.subject and slot.fact not in record.key and (after := _COUNTED.match(text, slot.end)):
        header = header_words(fact.relation)
        for word in re.compile(r"[a-z]+").finditer(text, slot.end, after.end()):
            counted = word[0][:3] in header or _UNITS.fullmatch(word[0])
            if counted and singular(word[0]) != word[0] and _outside_slots(template, word.start()):
                yield word.start(), word.end(), singular(word[0])
                break


def _echo(template: Template, slot: Slot, value: str) -> tuple[int, int] | None:
    """A word beside a slot that the value itself begins or ends with, as in "Kent County county" or "the The Mill"."""
    words = re.sub(r" \([^()]*\)$", "", value).lower().split()
    after, before = _NEXT_WORD.match(template.text, slot.end), _LAST_WORD.search(template.text, 0, slot.start)
    for neighbour, word in ((after, words[-1]), (before, words[0])) if len(words) > 1 else ():
        if neighbour and neighbour[0].strip().lower() == word and _outside_slots(template, neighbour.start(1)):
            return neighbour.span()
    return None


def _outside_slots(template: Template, at: int) -> bool:
    return not any(slot.start <= at < slot.end for slot in template.slots)
