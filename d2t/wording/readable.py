"""Readable forms of a graph's typed literals. Each is unambiguous and loses nothing. Table cells are never changed."""

import re
from dataclasses import replace
from datetime import date

from d2t.facts import Record
from d2t.wording.headers import header_words
from d2t.wording.standins import renamed
from d2t.wording.vocabulary import MONTHS

_DATED = re.compile(r"date|day|born|birth|death|died|epoch|found|establish|open|launch|discover|releas|publi|start|end")


def readable(record: Record) -> Record:
    """`1923-11-18` under a date's relation becomes "November 18, 1923", and `5.3 (litres)` becomes "5.3 litres"."""
    if record.notation not in ("graph", "triples"):
        return record
    subjects = {fact.subject for fact in record.facts}
    values = {i: _form(fact.relation, fact.value) for i, fact in enumerate(record.facts) if fact.value not in subjects}
    return renamed(record, {}, values)


def with_longitude(record: Record) -> Record:
    """Beside a latitude, `long` is a longitude. Left as it is, the model takes it for a length."""
    headers = [header_words(fact.relation) for fact in record.facts]
    if "latitude" not in headers or "long" not in headers:
        return record
    pairs = zip(record.facts, headers, strict=True)
    return replace(record, facts=tuple(replace(f, relation="longitude") if h == "long" else f for f, h in pairs))


def _form(relation: str, value: str) -> str:
    if measure := re.fullmatch(r"(-?\d[\d.,]*) ?\(([a-z ]+)\)", value):
        return f"{measure[1]} {measure[2]}"
    if re.fullmatch(r"[12]\d{3}-\d\d-\d\d", value) and _DATED.search(relation.lower()):
        try:
            day = date.fromisoformat(value)
        except ValueError:
            return value
        return f"{MONTHS[day.month - 1].capitalize()} {day.day}, {day.year}"
    return value
