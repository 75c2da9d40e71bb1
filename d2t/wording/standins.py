"""Stand-ins: short, distinct values that the model writes about in place of real ones of the same kind."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count

from d2t.facts import Record

_LONGEST_SHOWN = 90  # characters
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_NUMBER = r"[-+−]?(?:\d[\d,]*\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DIGITS_DATE = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}"
_DATE = rf"{_DIGITS_DATE}|{_DAY}[ -]{_MONTH}(?:,?[ -]\d+)?|{_MONTH} {_DAY}(?:,? \d+)?"
_PATTERNS = {
    "year": r"1[4-9]\d\d|20\d\d",
    "number": _NUMBER,
    "date": rf"(?:[a-z]{{3,9}},? )?(?:{_DATE})(?:,?[ t]\d\d?:\d\d.{{0,16}})?",
    "month": rf"{_MONTH}[ -]\d{{4}}|\d{{4}}-(?:0\d|1[0-2])",
    "time": r"\d\d?:\d\d(?::\d\d)?(?:\.\d+)? ?(?:[ap]\.?m\.?)?|\d\d? ?[ap]m",
    "ordinal": r"\d+(?:st|nd|rd|th)",
    "money": rf"-?[a-z]{{0,3}}[$£€¥₹] ?{_NUMBER}(?: ?(?:k|m|bn|million|billion))?(?: [a-z]{{3}})?|{_NUMBER} ?[$£€]",
    "percent": rf"{_NUMBER} ?%",
    "address": r"\S+@\S+\.\S+|(?:https?://|www\.)\S+",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), re.IGNORECASE)
_QUANTITY = re.compile(rf"{_NUMBER} ([a-z][A-Za-z/]{{0,11}})|{_NUMBER}([kmc]?[gm]|ml|lbs?|oz|ft|min)")

_NUMBERS = (47, 62, 35, 29, 73, 56, 94, 38, 67, 53, 41, 76)
_WORDS = {
    "name": ("Marlow", "Tavira", "Kestrel", "Norvik", "Belmar", "Corvin", "Delano", "Rosslyn", "Halden", "Varna"),
    "word": ("velmar", "torin", "bralic", "norvel", "cassit", "dolmen", "pellin", "ravic", "selmer", "jorum"),
    "passage": ("Paper Lanterns", "Quiet Harbors", "Copper Meadows", "Distant Bells", "Silver Orchards"),
}
_SHAPES: dict[str, Callable[[int], str]] = {
    "year": lambda n: str(1900 + n),
    "number": str,
    "date": lambda n: f"{1900 + n}-{n % 12 + 1:02}-{n % 15 + 13}",
    "month": lambda n: f"{('March', 'June', 'October')[n % 3]} {1900 + n}",
    "time": lambda n: f"{n % 13 + 10}:{n % 45 + 10}",
    "ordinal": lambda n: f"{n}4th",
    "money": lambda n: f"${n}",
    "percent": lambda n: f"{n}%",
    "address": lambda n: f"www.site{n}.org",
    "code": lambda n: f"KX{n}",
}


@lru_cache(maxsize=1 << 16)
def kind_of(value: str) -> str:
    """What wording can depend on: "date", "year", "number", "name" and so on. A quantity's kind is its unit."""
    value = value.strip()
    if len(value) <= _LONGEST_SHOWN:
        if match := _KIND.fullmatch(value):
            return str(match.lastgroup)
        if match := _QUANTITY.fullmatch(value):
            return f" {match[1] or match[2]}"
    words = value.split()
    if len(words) > 9 or (len(words) > 3 and value[-1] in ".!?" and words[-1].islower()):
        return "passage"
    if len(words) == 1 and re.search(r"\d", value):
        return "code"
    return "word" if value[:1].islower() else "name"


def all_stand_ins(record: Record) -> Record:
    """A row's record with nothing left of its values but their kinds and answers, so that rows can share a text."""
    return _substitute(record, lambda value, repeated: None)


def needed_stand_ins(record: Record, survives: Callable[[str], bool]) -> Record:
    """The record with stand-ins only for values that are long, equal to another, or would not survive the tokenizer."""

    def shown(value: str, repeated: bool) -> str | None:
        if repeated or len(value) > _LONGEST_SHOWN or not re.search(r"[^\W_]", value):
            return None
        if survives(value):
            return value
        bare = "".join(c for c in unicodedata.normalize("NFD", value) if not unicodedata.combining(c))
        return bare if survives(bare) else None

    return _substitute(record, shown)


def renamed(record: Record, subjects: Mapping[str, str], values: Mapping[int, str]) -> Record:
    """The record with other subjects (by name) and values (by fact). A subject made of key values follows them."""
    if record.key:
        subjects = {record.facts[0].subject: " ".join(values.get(i, record.facts[i].value) for i in record.key)}
    facts = (
        replace(fact, subject=subjects.get(fact.subject, fact.subject), value=values.get(i, fact.value))
        for i, fact in enumerate(record.facts)
    )
    return replace(record, facts=tuple(facts))


def _substitute(record: Record, shown: Callable[[str, bool], str | None]) -> Record:
    """Replace each name that `shown` does not keep. In a graph, equal names are one thing and stay equal."""
    linked = record.notation in ("graph", "triples")
    headers = " ".join(fact.relation for fact in record.facts).lower()
    named = [] if record.key else list(dict.fromkeys(fact.subject for fact in record.facts if fact.subject))
    names: dict[str | int, str] = {subject: subject for subject in named}
    for i, fact in enumerate(record.facts):
        if fact.flag is None:
            names[fact.value if linked else i] = fact.value
    kept: dict[str | int, str] = {}
    for place, name in names.items():
        text = shown(name, any(name.lower() == other.lower() for other in kept.values()))
        if text is not None:
            kept[place] = text
    taken, numbers = " ".join([headers, *kept.values()]).lower(), _numbers()
    for place, name in names.items():
        if place not in kept:
            kept[place] = next(text for text in _candidates(kind_of(name), numbers) if text.lower() not in taken)
            taken += f" {kept[place].lower()}"
    values = {
        i: kept[fact.value if linked else i] if fact.flag is None else ("yes" if fact.flag else "no")
        for i, fact in enumerate(record.facts)
    }
    result = renamed(record, {subject: kept[subject] for subject in named}, values)
    facts = (replace(new, is_flag=old.flag is not None) for new, old in zip(result.facts, record.facts, strict=True))
    return replace(result, facts=tuple(facts), id="")


def _numbers() -> Iterator[int]:
    yield from _NUMBERS
    yield from count(102)


def _candidates(kind: str, numbers: Iterator[int]) -> Iterator[str]:
    if kind in _WORDS:
        yield from _WORDS[kind]
        yield from (f"{_WORDS[kind][0][:3]}{n}" for n in numbers)
    else:
        shape = _SHAPES.get(kind, lambda n: f"{n}{kind}")
        yield from (shape(n) for n in numbers)
