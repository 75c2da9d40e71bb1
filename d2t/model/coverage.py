"""A constraint for describing, which drops a text as soon as it is sure to fail the check.

A small model's commonest faults are to stop early, to say a value twice and to guess a gender. Cutting those off frees
the beam for texts that can pass.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from d2t.model.vocabulary import END, Vocabulary
from d2t.wording.headers import header_words
from d2t.wording.plan import Brief

_GENDERED = ("he", "his", "him", "she", "her")


@dataclass(frozen=True, slots=True)
class _Rules:
    vocabulary: Vocabulary
    names: re.Pattern[str]
    required: frozenset[str]
    most: dict[str, int]
    beginnings: frozenset[str]


@dataclass(frozen=True, slots=True)
class Coverage:
    """The text so far, in lower case."""

    rules: _Rules
    text: str = ""

    def allowed(self) -> tuple[Collection[int], bool]:
        return (END,), True

    def advance(self, token: int) -> "Coverage | None":
        rules = self.rules
        if token == END:
            return self if all(name in self.text for name in rules.required) else None
        text = self.text + rules.vocabulary.piece(token).lower()
        # A name that reaches the end of the text, or begins a longer one there, may yet turn out to be another.
        said = Counter(
            found[0] for found in rules.names.finditer(text) if text[found.start() :] not in rules.beginnings
        )
        return (
            None if any(count > rules.most.get(name, count) for name, count in said.items()) else Coverage(rules, text)
        )


def coverage(vocabulary: Vocabulary, brief: Brief, banned: Collection[str] = ()) -> Coverage:
    """Every value and subject must be written. A value that is no subject, nor in a header, only as often as given."""
    record = brief.record
    values = Counter(fact.value.lower() for fact in record.facts if fact.flag is None)
    subjects = {fact.subject.lower() for fact in record.facts if fact.subject}
    free = " ".join([*subjects, record.section, *(header_words(fact.relation) for fact in record.facts)]).lower()
    most = {value: count for value, count in values.items() if value not in free and not _is_common(value)}
    never = (*banned, *(() if brief.pronoun in _GENDERED else _GENDERED))
    most |= {word: 0 for word in never if word not in values and word not in subjects}
    names = sorted({*values, *subjects, *most}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)" if names else "(?!)")
    required = {*values, *(() if brief.continues or record.key else subjects)}
    beginnings = {name[:length] for name in names for length in range(1, len(name) + 1)}
    return Coverage(_Rules(vocabulary, pattern, frozenset(required), most, frozenset(beginnings)))


def _is_common(value: str) -> bool:
    """Whether a value, such as grade A, is spelled like a word that any sentence may need."""
    return len(value) < 4 and value.isalpha()
