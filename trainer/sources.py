"""Sources: each draws pairs for the tasks that its recipe gives it, and turns them into examples."""

import os
import random
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.learning.batch import Example
from d2t.model.vocabulary import Vocabulary
from d2t.wording.lexicon import Lexicon
from d2t.wording.template import fill
from trainer.compose import Composer, in_other_notation
from trainer.corpora import Signature, read_lines, read_pairs, signature, usable
from trainer.examples import describe_example, fields_example, parse_example, refer_example
from trainer.pair import Pair
from trainer.phrasebook import PHRASES, Entry, read_entries
from trainer.prose import prose_pair
from trainer.recipe import Recipe, SourceSettings, Task
from trainer.values import Values

_DEV_SHARE = 40  # one in this many of the phrasebook's tables and of the prose is kept for dev
_ATTEMPTS = 1000
_STRANGERS: dict[Task, float] = {"describe": 0.08, "parse": 0.04, "fields": 0.03}


@dataclass(frozen=True, slots=True)
class Source:
    """`swap` is the share of pairs that get other values. `faithful` yields the pairs that the lexicon learns from."""

    name: str
    size: int
    tasks: Mapping[Task, float]
    draw: Callable[[Task, random.Random], Pair]
    values: Values
    swap: float
    faithful: Callable[[], Iterator[tuple[Record, str]]]
    report: str

    def example(self, vocabulary: Vocabulary, lexicon: Lexicon, recipe: Recipe, rng: random.Random) -> Example:
        """An example of one of the tasks. One that is too long is drawn again, never cut."""
        (task,) = rng.choices(list(self.tasks), list(self.tasks.values()))
        for _ in range(_ATTEMPTS):
            example = self._attempt(task, vocabulary, lexicon, recipe, rng)
            if example and max(len(example.prompt), len(example.target)) <= recipe.longest:
                return example
        raise UserError(f"The source {self.name} has no pair that can teach {task} in {recipe.longest} tokens.")

    def _attempt(
        self, task: Task, vocabulary: Vocabulary, lexicon: Lexicon, recipe: Recipe, rng: random.Random
    ) -> Example | None:
        pair, person = self._varied(task, rng)
        if task == "describe":
            return describe_example(vocabulary, lexicon, pair, rng.random() < recipe.styled_share, rng)
        if task == "refer":
            return refer_example(vocabulary, pair, person)
        if task == "fields":
            return fields_example(vocabulary, pair, self.values.relations, rng)
        second = [self._varied(task, rng)[0]] if len(pair.record.facts) < 6 and rng.random() < 0.12 else []
        return parse_example(vocabulary, [pair, *second], rng)

    def _varied(self, task: Task, rng: random.Random) -> tuple[Pair, bool]:
        pair = self.draw(task, rng)
        composed = pair.record.notation == "row" and bool(pair.pronoun)
        person = composed and pair.pronoun != "it"
        if rng.random() < self.swap:
            pair = replace(pair, record=self.values.swapped(pair.record, person, _STRANGERS.get(task, 0.0), rng))
        if task in ("parse", "fields"):
            pair = replace(pair, template=fill(pair.template, pair.record))
        if composed and task in ("describe", "refer") and rng.random() < 0.3:
            pair = in_other_notation(pair, rng)
        return pair, person


def load_sources(recipe: Recipe, corpora: Path) -> tuple[list[Source], list[Source]]:
    """The recipe's sources for training, and those of them that have a dev part."""
    unseen = [*recipe.held_out, *(settings.dev for settings in recipe.sources.values() if settings.dev)]
    held_out = {signature(record) for path in set(unseen) for record, _ in read_pairs(corpora / path)}
    train: list[Source] = []
    dev: list[Source] = []
    for name, settings in recipe.sources.items():
        path = corpora / settings.path if settings.path else None
        if settings.kind == "phrasebook":
            parts = _split(read_entries(path), lambda entry: entry.table)
            built = [_phrasebook(name, settings, entries) for entries in parts]
        elif settings.kind == "prose":
            lines = [line for file in sorted(PHRASES.glob("prose*.jsonl")) for line in read_lines(file)]
            built = [_prose(name, settings, part) for part in _split(lines, lambda line: line["text"])]
        elif settings.kind == "graphs":
            built = [_corpus(name, settings, PHRASES / "graphs.jsonl", held_out)]
        else:
            files = [(settings.path, held_out), (settings.dev, set())]
            built = [_corpus(name, settings, corpora / file, leaks) for file, leaks in files if file]
        train.append(replace(built[0], size=settings.size or built[0].size))
        dev += (replace(source, swap=0.0) for source in built[1:])
    return train, dev


def _split(items: list[Any], name: Callable[[Any], str]) -> tuple[list[Any], list[Any]]:
    is_dev = [zlib.crc32(name(item).encode()) % _DEV_SHARE == 0 for item in items]
    return [x for x, dev in zip(items, is_dev, strict=True) if not dev], [
        x for x, dev in zip(items, is_dev, strict=True) if dev
    ]


def _corpus(name: str, settings: SourceSettings, path: Path, held_out: set[Signature]) -> Source:
    read = list(read_pairs(path, settings.where))
    unseen = [item for item in read if signature(item[0]) not in held_out]
    if len(unseen) < 2000:
        judged = list(filter(None, map(usable, unseen)))
    else:
        with ProcessPoolExecutor(os.cpu_count()) as pool:
            judged = list(filter(None, pool.map(usable, unseen, chunksize=200)))
    by_task = {task: [pair for pair, tasks in judged if task in tasks] for task in settings.tasks}
    for task, pairs in by_task.items():
        if not pairs:
            raise UserError(
                f"None of the {len(read)} texts in {path} can teach {task}: it must state its data's values."
            )
    kept = ", ".join(f"{len(pairs):,} teach {task}" for task, pairs in by_task.items())
    return Source(
        name,
        max(map(len, by_task.values())),
        settings.tasks,
        partial(_draw_listed, by_task),
        Values((pair.record, False) for pair, _ in judged),
        0.6,
        partial(_texts, by_task.get("describe", [])),
        f"{len(read):,} texts, {len(read) - len(unseen):,} overlap a dev or test set, {kept}",
    )


def _phrasebook(name: str, settings: SourceSettings, entries: list[Entry]) -> Source:
    composer = Composer(entries)
    rows = (
        (Record(tuple(Fact("", h, cell) for h, cell in zip(e.header, row, strict=False) if cell)), e.person)
        for e in entries
        for row in e.rows[:6]
    )
    size = sum(len(entry.phrases) + len(entry.texts) for entry in entries)
    draw, report = partial(_draw_composed, composer), f"{len(entries):,} tables, {size:,} phrases and texts"
    return Source(name, size, settings.tasks, draw, Values(rows), 0.6, composer.as_written, report)


def _prose(name: str, settings: SourceSettings, lines: list[dict[str, Any]]) -> Source:
    values = Values((prose_pair(line, random.Random(0)).record, False) for line in lines)
    draw = partial(_draw_prose, lines)
    return Source(name, len(lines), settings.tasks, draw, values, 0.55, partial(_texts, []), f"{len(lines):,} texts")


def _draw_listed(by_task: Mapping[Task, Sequence[Pair]], task: Task, rng: random.Random) -> Pair:
    return rng.choice(by_task[task])


def _draw_composed(composer: Composer, task: Task, rng: random.Random) -> Pair:
    return composer.compose(rng, for_parsing=task in ("parse", "fields"))


def _draw_prose(lines: list[dict[str, Any]], task: Task, rng: random.Random) -> Pair:
    return prose_pair(rng.choice(lines), rng)


def _texts(pairs: Sequence[Pair]) -> Iterator[tuple[Record, str]]:
    return ((pair.record, pair.template.text) for pair in pairs)
