"""Results as plain lines, JSON Lines or CSV."""

import csv
import io
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from d2t.errors import UserError
from d2t.facts import Record
from d2t.files.table import Table
from d2t.results import Described, Parsed

_SUFFIXES = (".jsonl", ".txt", ".csv")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@]")
_SIGNED_NUMBER = re.compile(r"[-+][$€£]?[\d.,]*\d(?:[eE][-+]?\d+)?%?")


@dataclass(frozen=True, slots=True)
class Output:
    """The same results in each form that can be written, with one entry per input."""

    lines: list[str]
    objects: list[dict[str, Any]]
    table: Table

    def render(self, suffix: str) -> str:
        if suffix == ".csv":
            return _csv(self.table)
        if suffix == ".jsonl":
            return json_lines(self.objects)
        return "".join(" ".join(line.splitlines()) + "\n" for line in self.lines)


def described_output(results: Sequence[Described]) -> Output:
    rows = [[r.record.id, r.text, r.descriptions[0].status if r.descriptions else ""] for r in results]
    return Output([r.text for r in results], [r.to_json() for r in results], Table(["id", "text", "status"], rows))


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


def check_destination(path: Path, source: Path | None = None) -> None:
    """Find out before the work is done whether its results can be saved."""
    if path.suffix.lower() not in _SUFFIXES:
        raise UserError(f"Cannot write {path}: the name should end in .jsonl, .txt or .csv.")
    if path.is_dir():
        raise UserError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}.")
    if source and source.exists() and path.exists() and path.samefile(source):
        raise UserError(f"Cannot write {path}: it is the input. Choose another name.")


def save(output: Output, path: Path) -> None:
    """Write in the form that the name asks for. An existing file is replaced whole or not at all."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        try:
            partial.write_text(output.render(path.suffix.lower()), encoding="utf-8", newline="")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _csv(table: Table) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(map(_defuse, row) for row in [table.header, *table.rows])
    return buffer.getvalue()


def _defuse(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    return "'" + cell if _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell) else cell
