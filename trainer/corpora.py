"""Pairs from corpus files, without those that leak into a dev or test set or whose text drops or adds facts."""

import gzip
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from d2t.errors import UserError
from d2t.facts import Record
from d2t.formats import from_json
from d2t.wording.align import align
from d2t.wording.check import check_literal
from d2t.wording.template import derive
from trainer.pair import Pair
from trainer.recipe import Task

Signature = frozenset[tuple[str, str]]


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a .jsonl or .jsonl.gz file."""
    try:
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    except (OSError, EOFError) as error:
        raise UserError(f"Could not read {path}: {error}. Is --corpora the folder that the recipe expects?") from error
    for number, line in enumerate(content.splitlines(), 1):
        if line.strip():
            try:
                obj = json.loads(line)
            except ValueError as error:
                raise UserError(f"Line {number} of {path} is not JSON in UTF-8: {error}") from error
            if not isinstance(obj, dict):
                raise UserError(f"Line {number} of {path} should be a JSON object.")
            yield obj


def read_pairs(path: Path, where: Mapping[str, str] | None = None) -> Iterator[tuple[Record, str]]:
    """Each line's record with each of its `texts`, or with its `text`."""
    for number, line in enumerate(read_lines(path), 1):
        if all(str(line.get(key, "")).startswith(prefix) for key, prefix in (where or {}).items()):
            texts = line.pop("texts", None) or [line.pop("text", None)]
            if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
                raise UserError(f"Entry {number} of {path} needs “text”, or a list of “texts”, beside its data.")
            record = from_json(line)
            yield from ((record, " ".join(text.split())) for text in texts)


def signature(record: Record) -> Signature:
    """What two inputs share if they overlap: the same pairs of entities, however their relations are spelled."""

    def bare(name: str) -> str:
        return re.sub(r"[\W_]", "", name).lower()

    return frozenset((bare(f.subject), bare(f.value)) for i, f in enumerate(record.facts) if i not in record.key)


def usable(item: tuple[Record, str]) -> tuple[Pair, set[Task]] | None:
    """The pair, and the tasks that it can teach.

    A text that states every fact can teach fields. If all it adds is a unit, it can teach parse too. Only one that
    adds nothing can teach describe.
    """
    record, text = item
    checked = check_literal(record, text)
    if not record.facts or any(problem.kind != "invented" for problem in checked.problems):
        return None
    added = [text[problem.start : problem.end] for problem in checked.problems]
    tasks: set[Task] = {"fields"}
    if all(words.isalpha() and words.islower() for words in added):
        tasks.add("parse")
    template = derive(record, text, checked.spans, align(record, text).mentions)
    suffixed = any(re.match(r" ?(?:st|nd|rd|th)\b|\w", text[slot.end :]) for slot in template.slots)
    if not added and not suffixed and text[:1] == text[:1].upper() and text.endswith("."):
        tasks.add("describe")
    gendered = re.search(r"\b(?:(he|his|him)|she|her)\b", text, re.IGNORECASE)
    pronoun = "" if not gendered else "he" if gendered[1] else "she"
    return Pair(record, template, pronoun), tasks
