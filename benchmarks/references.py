"""Picks the references that count as faithful and literal, by plain string search and without the checker."""

import json
import re
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from d2t.facts import Record
from d2t.wording.headers import header_words

NEGATION = re.compile(r"\b(?:not|no|non|never|without|nor)\b|n't", re.IGNORECASE)
_GENDER = re.compile(r"\b(?:he|she|his|her|him|hers)\b", re.IGNORECASE)
_UNIT = re.compile(r"§[ -]?(%|(?:kilo|centi|milli)?(?:met(?:re|er)|gram)|k?m\b|kg|f[eo]+t|ft|mile|pound|dollar|square)")
# The literal references of the corpora's test splits that a model, not shown the checker, labelled unfaithful.
_UNFAITHFUL = json.loads((Path(__file__).parent / "data" / "unfaithful_references.json").read_bytes())


@dataclass(frozen=True, slots=True)
class Reference:
    """A text, and where each of the record's names stands in it."""

    record: Record
    text: str
    places: dict[str, list[tuple[int, int]]]
    literal: bool

    @property
    def faithful(self) -> bool:
        """Labels go by a text's checksum, since the corpora are not ours to publish."""
        return self.literal and f"{zlib.crc32(self.text.encode()):08x}" not in _UNFAITHFUL


def verbatim(record: Record, text: str) -> Reference | None:
    """The reference, if it copies every subject and value and adds no number, name, unit, gender or negation.

    It is also literal if it has the first four letters of each header word that is at least that long.
    """
    values = Counter(fact.value for fact in record.facts if fact.flag is None)
    subjects = {record.facts[i].value for i in record.key} or {fact.subject for fact in record.facts if fact.subject}
    rest, places = text, {}
    for name in sorted({*values, *subjects}, key=lambda name: (-len(name), name)):
        pattern = re.compile(rf"(?<![\w§]){re.escape(name)}(?![\w§])", re.IGNORECASE)
        places[name] = [found.span() for found in pattern.finditer(rest)]
        rest = pattern.sub(lambda found: "§" * len(found[0]), rest)
        count = len(places[name])
        if count < max(values[name], 1) or (count > values[name] and name not in subjects):
            return None
    headers = " ".join(header_words(fact.relation) for fact in record.facts).lower()
    context = f"{headers} {record.noun} {record.section}".lower()
    added = re.findall(r"\d+|[$£€]|(?<![.!?] )(?<!^)\b[A-Z]\w*", rest) + _UNIT.findall(rest)
    denials = sum(fact.flag is False for fact in record.facts)
    if any(word.lower() not in context for word in added) or _GENDER.search(rest):
        return None
    if len(NEGATION.findall(rest)) != denials + len(NEGATION.findall(headers)):
        return None
    told = " ".join(header_words(fact.relation) for i, fact in enumerate(record.facts) if i not in record.key)
    return Reference(
        record, text, places, all(word[:4] in text.lower() for word in re.findall("[a-z]{4,}", told.lower()))
    )
