"""The honest ways to write a value or a name."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache

from d2t.wording.vocabulary import MONTHS, ORDINALS, SOFT_MARKS, UNITS
from d2t.wording.words import is_number, words_of

_ALIASES = (
    ("United States", "United States of America", "U.S.", "U.S.A."),
    ("United Kingdom", "U.K."),
    ("United Arab Emirates", "U.A.E."),
    ("Soviet Union", "U.S.S.R."),
    ("New York City", "N.Y.C."),
)
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_CURRENCY_NAMES = {"$": "dollars", "£": "pounds", "€": "euros"}


def squash(word: str) -> str:
    """A token's share of a search key. Spaces and soft marks count for nothing, but numbers stay apart."""
    if word in SOFT_MARKS:
        return ""
    if is_number(word):
        return f"<{word}>"
    return "s" if word == "'s" else word


def search_key(text: str) -> str:
    return "".join(map(squash, words_of(text)))


@lru_cache(maxsize=16384)
def spellings(name: str, is_entity: bool) -> tuple[tuple[str, bool], ...]:
    """Search keys for a name, each with whether it is a short form that counts only for want of a full one.

    An entity is a node of a graph or a page's title. Its name may lose a disambiguator; a table's cell may not.
    """
    full = [name, *_dates(name), *_amounts(name), *_lists(name), *_aliases(name)]
    short = list(_short_forms(name, is_entity))
    if is_entity:
        full += _entity_forms(name)
    keys = {search_key(form): True for form in short} | {search_key(form): False for form in full}
    return tuple((key, is_short) for key, is_short in keys.items() if key)


def read_date(name: str) -> date | None:
    """The day that a value names, if there is just one way to read it."""
    parts = [word for word in words_of(re.sub(r"[T ]00:00(:00)?Z?$", "", name)) if word not in SOFT_MARKS]
    parts = [word for word in parts if word not in ("st", "nd", "rd", "th", "of", "the")]
    if len(parts) == 1:
        parts = parts[0].split(".")
    numbers = [int(part) for part in parts if part.isdecimal() and len(part) <= 4]
    months = [n for n, month in enumerate(MONTHS, 1) if month in parts or month[:3] in parts]
    if len(parts) != 3 or len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    if months:
        year, month, day = max(numbers), months[0], min(numbers)
    elif len(parts[0]) == 4:
        year, month, day = numbers
    elif max(numbers[:2]) > 12 or numbers[0] == numbers[1]:
        year, month, day = numbers[2], min(numbers[:2]), max(numbers[:2])
    else:
        return None
    try:
        return date(year, month, day) if year > 99 else None
    except ValueError:
        return None


def _dates(name: str) -> Iterator[str]:
    if found := re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])", name):
        yield f"{MONTHS[int(found[2]) - 1]} {found[1]}"
    if not (when := read_date(name)):
        return
    year, day, month = when.year, when.day, MONTHS[when.month - 1]
    nth = f"{day}{'th' if 10 < day < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    yield from (when.isoformat(), when.isoformat().replace("-", "."))
    for m in (month, month[:3], "sept" if when.month == 9 else month):
        for d in (str(day), f"{day:02}", nth, f"the {nth}"):
            yield from (f"{d} {m} {year}", f"{d} of {m} {year}", f"{m} {d} {year}", f"{m} {d} of {year}")
    if day > 12 or day == when.month:
        for d, m in ((str(day), str(when.month)), (f"{day:02}", f"{when.month:02}")):
            yield from (f"{d}/{m}/{year}", f"{m}/{d}/{year}", f"{d}.{m}.{year}")


def _amounts(name: str) -> Iterator[str]:
    if found := re.fullmatch(r"([$£€]?)([1-9]\d{0,2}(?:,\d{3})+|[1-9]\d{0,17})(\.\d{1,9})?", name):
        sign, number = found[1], Decimal(found[2].replace(",", "") + (found[3] or ""))
        forms = [f"{number:f}", *(f"{number / size:f} {word}" for word, size in _SCALES.items() if number >= size)]
        yield from (sign + form for form in forms)
        yield from (f"{form} {_CURRENCY_NAMES[sign]}" for form in forms if sign)
    if re.fullmatch(r"\d\.\d+[eE]\+?\d\d?", name):
        yield f"{Decimal(name):f}"
    if found := re.fullmatch(r"([$£€]?)(\d[\d,.]*) ?[-–] ?\1?(\d[\d,.]*)", name):
        sign, low, high = found.groups()
        yield from (f"{sign}{low} {link} {again}{high}" for link in ("-", "to") for again in (sign, ""))
        yield f"between {sign}{low} and {sign}{high}"
    if found := re.fullmatch(r"(less|more) than (.+)", name):
        yield from (f"{word} {found[2]}" for word in (("under", "below") if found[1] == "less" else ("over", "above")))
    if found := re.fullmatch(r"(.*\d) ?\(?([^\W\d]+|%)\)?", name):
        unit = UNITS.get(found[2].lower())
        yield from (f"{found[1]} {word}" for word in UNITS if UNITS[word] == unit)
    if found := re.fullmatch(r"(\d[\d,.]*) ?\(([a-z]+(?:[A-Z][a-z]+)*)\)", name):
        unit = re.sub("(?=[A-Z])", " ", found[2]).lower()
        for form in (unit, unit.replace("metre", "meter")):
            yield from (f"{found[1]} {form}", f"{found[1]} {form.removesuffix('s')}")
            yield f"{found[1]} {form.replace(' per ', 's per ').removesuffix('s')}"


def _lists(name: str) -> Iterator[str]:
    if found := re.fullmatch(r"(.+)(?:, |[;|])(.+)", name):
        yield f"{found[1]} and {found[2]}"
    if found := re.fullmatch(r"(\D+)[/,](\D+)", name):
        yield f"{found[1]} and {found[2]}"


def _aliases(name: str) -> Iterator[str]:
    for group in _ALIASES:
        if name in group or any(name == alias.replace(".", "") for alias in group):
            yield from group
        elif group[0] in name:
            yield from (name.replace(group[0], alias) for alias in group)


def _entity_forms(name: str) -> Iterator[str]:
    if (found := re.fullmatch(r"(.*?\S) ?\(([^()]+)\)", name)) and not re.fullmatch(r"[-\d.,]+", found[1]):
        head, note = found.groups()
        yield from (head, f"{note} {head}")
        yield from (f"{head} {link} {note}" for link in ("of", "of the", "from", "from the", "in", "in the", "the"))
    if found := re.fullmatch(r"(.+) (?:language|people|music|cuisine|(?:A\.?)?F\.?C\.?)", name):
        yield found[1]
    if found := re.fullmatch(r"([^,]+), ([^,]+)", name):
        yield f"{found[1]} in {found[2]}"
    if found := re.fullmatch(r"([^,]+) and ([^,]+)", name):
        yield f"{found[2]} and {found[1]}"
    if re.search(r"[^\W\d]{4}$", name):
        yield from (name.removesuffix("s"), name + "s", name + "es", re.sub("y$", "ies", name))


def _short_forms(name: str, is_entity: bool) -> Iterator[str]:
    if found := re.fullmatch(r"(10|[1-9])(?:st|nd|rd|th)?", name):
        yield ORDINALS[int(found[1]) - 1]
    if not is_entity:
        return
    if found := re.fullmatch(r"(.+s) in the [A-Z].+", name) or re.fullmatch(r"The (.+)", name):
        yield found[1]
    if found := re.fullmatch(r"([A-Z][^,\d]+), [A-Z][^,\d]+(, [A-Z][^,\d]+)?", name):
        yield found[1]
