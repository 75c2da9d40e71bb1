"""JSON and JSON Lines, as objects. Numbers are kept as they are spelled."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from d2t.errors import UserError
from d2t.files.source import Source, require_unicode
from d2t.files.table import Failure
from d2t.formats.objects import shaped_record

# An object, after the place that a message about it should name.
Placed = tuple[str, dict[str, Any]]

_MAX_DEPTH = 100


def jsonl_objects(source: Source) -> Iterator[Placed | Failure]:
    # Not splitlines: a JSON string may hold U+2028.
    for number, line in enumerate(re.split(r"\r\n?|\n", source.text), 1):
        if not line.strip():
            continue
        place = f"{source.name}, line {number}"
        try:
            yield _placed(_load(line, place), place, "line")
        except json.JSONDecodeError as error:
            cause = f"not valid JSON ({error.msg}). Each line should be one whole object"
            yield Failure(f"{place}, column {error.colno}: {cause}.", line)
        except UserError as error:
            yield _failure(error, line)


def json_objects(source: Source, notes: list[str]) -> Iterator[Placed | Failure]:
    """The objects of a list, which may lie under a key; or one object; or JSON Lines under another name."""
    try:
        document = _load(source.text, source.name)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and source.choices.sheet is None:
            yield from jsonl_objects(source)
            return
        place = f"{source.name}, line {error.lineno}, column {error.colno}"
        raise UserError(f"{place}: not valid JSON ({error.msg}).") from error
    items = _rows_in(document, source, notes) if isinstance(document, dict) else document
    if not isinstance(items, list) or not items:
        raise UserError(f'{source.name} has no rows: it should be a list of objects, such as [{{"name": "Ada"}}].')
    for number, item in enumerate(items, 1):
        try:
            yield _placed(item, source.name if item is document else f"{source.name}, item {number}", "item")
        except UserError as error:
            yield _failure(error, json.dumps(item))


def _failure(error: UserError, line: str) -> Failure:
    """A message may quote a key that holds half a character, which no file can take."""
    return Failure(str(error).encode(errors="backslashreplace").decode(), line)


def _rows_in(document: dict[str, Any], source: Source, notes: list[str]) -> list[Any]:
    """An object that holds a list of objects may be a wrapper around rows, or one record with parts."""
    lists = {key: v for key, v in document.items() if isinstance(v, list) and v and isinstance(v[0], dict)}
    listed = ", ".join(f"“{key}”" for key in lists) or "none"
    key = source.choices.sheet
    if key is None:
        # Typed or piped, an object is one record, as it is on a line of JSONL.
        if not lists or source.kind != "json" or shaped_record(document):
            return [document]
        if len(document) > 1 and not source.choices.first_sheet:
            raise UserError(
                f"{source.name} may be one record, or hold its rows under a key: {listed}. "
                "Choose the key with --sheet, or put [ ] around the whole to read it as one record."
            )
        key = next(iter(lists))
    if key not in lists:
        raise UserError(f"{source.name} has no list of objects under “{key}”. Keys that hold one: {listed}.")
    if others := ", ".join(f"“{other}”" for other in document if other != key):
        notes.append(f"Read the rows under “{key}”, and not {others}.")
    return lists[key]


def _load(text: str, place: str) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise UserError(f"{place}: the key “{key}” is given {count} times.")
        return dict(pairs)

    try:
        value = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=without_repeats)
    except RecursionError as error:
        raise _too_deep(place) from error
    level = [value]
    for _ in range(_MAX_DEPTH):
        level = [v for x in level if isinstance(x, dict | list) for v in (x.values() if isinstance(x, dict) else x)]
        if not level:
            return value
    raise _too_deep(place)


def _too_deep(place: str) -> UserError:
    return UserError(f"{place} is nested deeper than the limit of {_MAX_DEPTH} levels.")


def _placed(obj: object, place: str, unit: str) -> Placed:
    if not isinstance(obj, dict):
        raise UserError(f'{place}: each {unit} should be one JSON object, such as {{"name": "Ada"}}.')
    require_unicode(json.dumps(obj, ensure_ascii=False), place)
    return place, obj
