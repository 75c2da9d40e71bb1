"""Results as plain lines, JSON Lines, CSV or XLSX."""

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from d2t.facts import Record
from d2t.files.inputs import Loaded
from d2t.files.table import Table
from d2t.files.xlsx_output import xlsx_bytes
from d2t.formats.rows import column_names
from d2t.results import Described, Parsed

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[-+][$€£]?[\d.,]*\d(?:[eE][-+]?\d+)?%?")


@dataclass(frozen=True, slots=True)
class Output:
    """The same results in each form that can be written, with one entry per input."""

    lines: list[str]
    objects: list[dict[str, Any]]
    table: Table

    def encode(self, suffix: str) -> bytes:
        """The content of a file."""
        if suffix == ".xlsx":
            return xlsx_bytes(self.table)
        # Without a byte order mark, Excel reads CSV in the system's code page.
        return self.render(suffix).encode("utf-8-sig" if suffix == ".csv" else "utf-8")

    def render(self, suffix: str) -> str:
        if suffix == ".csv":
            return _csv(self.table)
        if suffix == ".jsonl":
            return json_lines(self.objects)
        return "".join(" ".join(line.splitlines()) + "\n" for line in self.lines)


def described_output(results: Sequence[Described], loaded: Loaded) -> Output:
    """A table comes back with the descriptions beside its rows. Other inputs are known by their ids."""
    objects = [result.to_json() for result in results]
    given = loaded.table or Table(["id"], [[result.record.id] for result in results])
    added = {
        "description" if loaded.table else "text": [result.text for result in results],
        "status": [result.descriptions[0].status if result.descriptions else "" for result in results],
    }
    if loaded.failures:
        added["error"] = [""] * len(results)
    if any(failure.line for failure in loaded.failures.values()):
        added["input"] = [""] * len(results)
    for i, failure in loaded.failures.items():
        report = {"status": "error", "error": failure.cause} | ({"input": failure.line} if failure.line else {})
        objects[i] |= report
        for name, cell in report.items():
            added[name][i] = cell
    names, width = column_names(given.header), len(given.header)
    if loaded.table:
        keys = _distinct(names, str)
        for obj, cells in zip(objects, given.rows, strict=True):
            obj["row"] = dict(zip(keys, cells, strict=True))
    rows = [[*cells, *more] for cells, *more in zip(given.rows, *added.values(), strict=True)]
    # To a spreadsheet's lookups, Status and status are one name.
    header = [*given.header, *_distinct([*names, *added], str.casefold)[width:]]
    return Output([result.text for result in results], objects, Table(header, rows))


def parsed_output(results: Sequence[Parsed], fields: Sequence[str] = ()) -> Output:
    if not fields:
        table = Table(["id", "text", "data"], [[r.record.id, r.text, r.data] for r in results])
    elif "id" in fields:
        table = Table(list(fields), [field_cells(r.record, fields) for r in results])
    else:
        table = Table(["id", *fields], [[r.record.id, *field_cells(r.record, fields)] for r in results])
    return Output([r.data for r in results], [r.to_json() for r in results], table)


def field_cells(record: Record, fields: Sequence[str]) -> list[str]:
    """One cell per field, empty where the record does not give it."""
    return ["; ".join(fact.value for fact in record.facts if fact.relation == field) for field in fields]


def json_lines(objects: Sequence[dict[str, Any]]) -> str:
    lines = "".join(json.dumps(obj, ensure_ascii=False) + "\n" for obj in objects)
    # JSON allows these inside a string, but many readers end a line at them.
    return re.sub("[\x85\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", lines)


def _distinct(names: Sequence[str], fold: Callable[[str], str]) -> list[str]:
    """A name that repeats an earlier one gets the first number that is free, as in `status 2`."""
    given = set(map(fold, names))
    distinct: dict[str, str] = {}
    for name in names:
        if fold(name) in distinct:
            numbered = (f"{name} {number}" for number in count(2))
            name = next(new for new in numbered if fold(new) not in given and fold(new) not in distinct)
        distinct[fold(name)] = name
    return list(distinct.values())


def _csv(table: Table) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_defuse, row) for row in [table.header, *table.rows])
    return buffer.getvalue()


def _defuse(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell
