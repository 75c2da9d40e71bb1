"""How well texts are parsed: into whole triples, and into the user's own fields.

python -m benchmarks.parsing triples corpora/webnlg/dev.jsonl.gz --every 4
python -m benchmarks.parsing fields benchmarks/data/fields_dev.jsonl
"""

import re
import time
from collections import Counter
from pathlib import Path

import typer

import d2t
from d2t.facts import Record
from d2t.formats import from_json
from trainer.corpora import read_lines

app = typer.Typer(add_completion=False)


def _bare(words: str) -> str:
    return re.sub(r"[\W_]", "", words).lower()


def _triples(record: Record) -> set[tuple[str, ...]]:
    return {(_bare(fact.subject), _bare(fact.relation), _bare(fact.value)) for fact in record.facts}


@app.command()
def triples(split: Path, model: str | None = None, every: int = 1) -> None:
    """Micro-averaged F1 of whole triples from each first reference, ignoring case, spaces and punctuation."""
    lines, engine = list(read_lines(split))[::every], d2t.load(model)
    started = time.perf_counter()
    results = engine.parse([line["texts"][0] for line in lines])
    rate = len(lines) / (time.perf_counter() - started)
    pairs = [(_triples(r.record), _triples(from_json(line))) for r, line in zip(results, lines, strict=True)]
    right, found, wanted = (sum(map(len, sets)) for sets in zip(*((a & b, a, b) for a, b in pairs), strict=True))
    print(
        f"{len(lines)} texts, {rate:.1f} a second: precision {right / found:.1%}, recall {right / wanted:.1%}, "
        f"F1 {2 * right / (found + wanted):.1%}"
    )


@app.command()
def fields(file: Path, model: str | None = None, mistakes: bool = False) -> None:
    """The share of cells that equal the label exactly. Fields are asked in alphabetical order, which gives no hint."""
    engine, counts = d2t.load(model), Counter[tuple[bool, bool]]()
    for line in read_lines(file):
        parsed = engine.parse(line["text"], "table", sorted(line["fields"]))
        cells = {fact.relation: fact.value for fact in parsed.record.facts}
        for field, label in line["fields"].items():
            counts[bool(label), cells.get(field, "") == label] += 1
            if mistakes and cells.get(field, "") != label:
                print(f"{field}: {cells.get(field, '')!r} for {label!r} in {line['text']}")
    filled, empty = (counts[given, True] / (counts[given, True] + counts[given, False]) for given in (True, False))
    right = (counts[True, True] + counts[False, True]) / counts.total()
    print(f"{counts.total()} cells: {right:.1%} right; {filled:.1%} of the given and {empty:.1%} of the empty")


if __name__ == "__main__":
    app()
