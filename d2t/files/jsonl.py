"""JSON Lines: one object to a line. Numbers are kept as they are spelled."""

import json
import re
from collections import Counter
from typing import Any

from d2t.errors import UserError
from d2t.files.source import Source, require_unicode


def read_jsonl(source: Source) -> list[tuple[str, dict[str, Any]]]:
    """Each object, after the place that a message about it should name."""
    # Not splitlines: a JSON string may hold U+2028.
    lines = enumerate(re.split(r"\r\n?|\n", source.text), 1)
    places = [(f"{source.name}, line {number}", line) for number, line in lines if line.strip()]
    return [(place, _object(line, place)) for place, line in places]


def _object(line: str, place: str) -> dict[str, Any]:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                raise UserError(f"{place}: the key “{key}” is given {count} times.")
        return dict(pairs)

    try:
        obj = json.loads(line, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg}). Each line should be one whole object"
        raise UserError(f"{place}, column {error.colno}: {cause}.") from error
    if not isinstance(obj, dict):
        raise UserError(f'{place}: each line should be one JSON object, such as {{"name": "Ada"}}.')
    require_unicode(json.dumps(obj, ensure_ascii=False), place)
    return obj
