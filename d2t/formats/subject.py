"""Guessing which columns name a row.

A wrong guess makes false sentences, and no guess only makes dull ones, so every rule asks for evidence.
"""

import re
from collections.abc import Sequence
from statistics import median

from d2t.facts import FLAG_WORDS
from d2t.formats.column import Column, word_set

Key = tuple[int, ...]

_NAME = word_set("name title headline")
_OWN = word_set("full display common primary official original english short legal preferred article page the")
_NOT_OWN = word_set("job first last middle maiden given family sur nick file type status position honorific")
_PEOPLE = word_set("player athlete rider driver cyclist swimmer candidate person employee staff student member contact")
_THINGS = _PEOPLE - {"contact", "staff"} | word_set(
    "film movie song single album book product item species dish recipe"
)
_ENTITIES = _THINGS | word_set("entity country state county company team club school airline franchise artist")
_PARTIES = word_set("customer client manager owner supplier vendor carrier parent host user")
_REFERRED = _PARTIES | word_set(
    "department project company author artist director team category brand manufacturer contact city country state "
    "county region school"
)
_IDENTIFIER = word_set("id identifier uuid guid key sku isbn code ref reference number no nr # tag abbreviation")
_STRONG_IDENTIFIER = word_set("id identifier uuid guid sku isbn")
_NOT_IDENTIFIER = word_set("phone telephone mobile fax zip postal post area of total average")
_PLACES = word_set("city town country state county region province district neighborhood neighbourhood location")
_DEALS = word_set("price bed beds bedrooms baths bathrooms sqft rent salary amount quantity qty")
_ATTRIBUTES = word_set(
    "status type kind class category group colour color size sex gender result outcome score note notes comment "
    "comments description text summary date time day month year season round week period rank position pos place "
    "opponent opponents venue by url link website email nationality age range level genre role job occupation "
    "value margin winner host tags"
)
_PERSON_PARTS = (
    r"(.*?)(?:firstname|givenname|forename|^fname|^first)",
    r"(.*?)(?:middlename|middleinitial)",
    r"(.*?)(?:lastname|familyname|surname|^lname|^last)",
)
_MOSTLY = 0.7
_NEARLY_ALL = 0.9


def guess_key(columns: Sequence[Column]) -> Key:
    """The columns whose cells, joined by spaces, name a row. Empty if none does."""
    for rule in (_plain_name, _person, _own_name, _identifier, _address, _leading_text, _repeated_name):
        if key := rule(columns):
            return key
    return ()


def _plain_name(columns: Sequence[Column]) -> Key:
    """`name` or `full name`. Beside a surname, `name` is only a first name."""
    for i, column in enumerate(columns):
        if "name" in column.words and not _qualifier(column) and _is_filled(column) and column.distinct >= _MOSTLY:
            surnames = [j for j, other in enumerate(columns) if _person_part(other, 2) == ""]
            return (i, surnames[0]) if surnames and not any(" " in value for value in column.values) else (i,)
    return ()


def _person(columns: Sequence[Column]) -> Key:
    for i, column in enumerate(columns):
        whose = _person_part(column, 0)
        if whose is None or not _is_text(column) or (whose and _other_identifier(columns[:i], {whose})):
            continue
        middle, last = ([j for j, c in enumerate(columns) if _person_part(c, part) == whose] for part in (1, 2))
        if last:
            return (i, *middle[:1], last[0])
    return ()


def _own_name(columns: Sequence[Column]) -> Key:
    """`title`, `product_name` or `Player`, unless the row is something else that only refers to one."""
    named = [i for i, c in enumerate(columns) if c.says(_NAME) and not c.says(_NOT_OWN) and _names_rows(c, _MOSTLY)]
    things = [i for i, c in enumerate(columns[:4]) if _is_thing(c) and _names_rows(c, _MOSTLY)]
    for i in sorted({*named, *things}, key=lambda i: (bool(_qualifier(columns[i])), i)):
        qualifier = _qualifier(columns[i])
        earlier = columns[:i]
        if not qualifier:
            # After `employee`, a title is a job.
            if "title" in columns[i].words and any(j in named + things and columns[j].says(_PEOPLE) for j in range(i)):
                continue
            return (i,)
        if _other_identifier(earlier, qualifier):
            continue
        rivals = [column for column in earlier if _could_name(column) and not _is_identifier(column)]
        if not rivals or (qualifier.isdisjoint(_REFERRED) and i in named and i < 4):
            return (i,)
    return ()


def _identifier(columns: Sequence[Column]) -> Key:
    for i, column in enumerate(columns):
        is_own = i < 2 or (column.says(_STRONG_IDENTIFIER) and not column.says(_REFERRED))
        if is_own and _is_identifier(column):
            # In `country, country_code` the name is there to be used.
            named = [j for j, c in enumerate(columns) if _spells_out(c, column) and _names_rows(c, _MOSTLY)]
            named += [j for j in _leading_text(columns[:i], columns) if not columns[j].says(_PARTIES)]
            return tuple(named[:1]) or (i,)
    return ()


def _address(columns: Sequence[Column]) -> Key:
    found = (i for i, c in enumerate(columns) if c.words in (("address",), ("street", "address"), ("street",)))
    return next((_leading_text(columns[:i], columns) or (i,) for i in found if _names_rows(columns[i], _MOSTLY)), ())


def _leading_text(columns: Sequence[Column], table: Sequence[Column] = ()) -> Key:
    """The first column of text, past any ranks and dates, if it tells the rows apart."""
    for i, column in enumerate(columns[:3]):
        if _could_name(column):
            # A list of house sales may well have one row per city.
            is_setting = column.says(_PLACES) and any(other.says(_DEALS) for other in table or columns)
            return () if is_setting else (i,)
        if _is_text(column) and not column.says(_ATTRIBUTES):
            break
    return ()


def _repeated_name(columns: Sequence[Column]) -> Key:
    """A name that has several rows, such as one for each year."""
    names = (i for i, c in enumerate(columns) if c.says(_NAME) and not c.says(_NOT_OWN) and _is_text(c))
    key = next(((i,) for i in names if i == 0 or columns[i].words == ("name",)), ())
    is_series = len(columns) > 2 and any(column.words == ("year",) for column in columns[1:3])
    if not key and is_series and len(columns[0].words) == 1 and columns[0].says(_ENTITIES) and _is_text(columns[0]):
        return (0,)
    return key


def _spells_out(column: Column, identifier: Column) -> bool:
    """Whether this is the `major` to a `major_code`."""
    thing = _qualifier(identifier)
    return bool(thing) and set(column.words) - _NAME == thing


def _qualifier(column: Column) -> set[str]:
    """Whose name or identifier it is: `customer` for `customer_name`."""
    return set(column.words) - _NAME - _OWN - _IDENTIFIER - {"of"}


def _person_part(column: Column, part: int) -> str | None:
    """Whose first (0), middle (1) or last (2) name the column is: "" for the row's own, None if it is no such part."""
    match = re.fullmatch(_PERSON_PARTS[part], "".join(column.words))
    return match[1] if match else None


def _other_identifier(columns: Sequence[Column], qualifier: set[str]) -> bool:
    """Whether the row is identified as some other thing: `order_id` before `customer_name`."""
    things = [_qualifier(column) for column in columns if _is_identifier(column)]
    return bool(things) and bool(things[0]) and things[0].isdisjoint(qualifier)


def _is_identifier(column: Column) -> bool:
    if not column.words or column.words[-1] not in _IDENTIFIER:
        return False
    if column.says(_NOT_IDENTIFIER) and not column.says(_STRONG_IDENTIFIER):
        return False
    # A bare "No." or "#" only numbers the lines.
    is_specific = len(column.words) > 1 or column.says(_STRONG_IDENTIFIER | {"ref", "reference"})
    return is_specific and _is_filled(column) and column.distinct >= _NEARLY_ALL


def _is_thing(column: Column) -> bool:
    return len(column.words) == 1 and column.says(_THINGS)


def _could_name(column: Column) -> bool:
    is_attribute = column.says(_ATTRIBUTES) or any(word.endswith("ed") and word != "breed" for word in column.words)
    return not is_attribute and _names_rows(column, _NEARLY_ALL) and median(map(len, column.values)) <= 50


def _names_rows(column: Column, distinct: float) -> bool:
    return _is_text(column) and column.distinct >= distinct


def _is_text(column: Column) -> bool:
    sample = column.values[:200]
    texts = [v for v in sample if sum(map(str.isalpha, v)) > sum(map(str.isdigit, v)) and v.lower() not in FLAG_WORDS]
    return _is_filled(column) and len(texts) >= len(sample) / 2


def _is_filled(column: Column) -> bool:
    return bool(column.values) and len(column.values) >= len(column.cells) / 2
