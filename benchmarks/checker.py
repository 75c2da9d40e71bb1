"""How many faithful references the checker accepts, and how many seeded corruptions of them it catches.

python -m benchmarks.checker CORPORA LEXICON --pool tables/pool.jsonl.gz --split test
"""

import json
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

import typer

from benchmarks.corruptions import CORRUPTIONS, Corruption, Pair
from benchmarks.references import Reference, verbatim
from d2t.wording.check import check
from d2t.wording.lexicon import Lexicon
from d2t.wording.template import fill
from trainer.corpora import read_pairs
from trainer.recipe import Recipe, SourceSettings
from trainer.sources import load_sources


def main(
    corpora: Path, lexicon: Path, pool: Path | None = None, split: str = "dev", most: int = 1500, seed: int = 0
) -> None:
    """Up to `most` references of each set are checked, and a fifth as many corruptions of each kind."""
    learnt = Lexicon.from_json(json.loads(lexicon.read_text(encoding="utf-8")))
    columns = {
        name: _measure(pairs, learnt, most, Random(seed))
        for name, pairs in _sets(corpora, pool, split, most, Random(seed))
    }
    print(f"| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(column[row] for column in columns.values())} |")


def _sets(corpora: Path, pool: Path | None, split: str, most: int, rng: Random) -> Iterator[tuple[str, list[Pair]]]:
    yield "tables", list(islice(_held_out_tables(pool, corpora, rng), 2 * most))
    webnlg = corpora / "webnlg" / f"{split}.jsonl.gz"
    if split == "test":
        yield "WebNLG seen", list(read_pairs(webnlg, {"instance_type": "type1"}))
        yield "WebNLG unseen", list(read_pairs(webnlg, {"instance_type": "type3"}))
    else:
        yield "WebNLG", list(read_pairs(webnlg))
    yield "rel2text", list(read_pairs(corpora / "rel2text" / f"{split}.jsonl.gz"))
    yield "E2E", list(read_pairs(corpora / "e2e" / f"{split}.jsonl.gz"))


def _held_out_tables(pool: Path | None, corpora: Path, rng: Random) -> Iterator[Pair]:
    """Texts composed from the phrasebook's tables that training leaves out."""
    settings = SourceSettings(kind="phrasebook", path=pool.resolve() if pool else None)
    _, (tables,) = load_sources(Recipe(base="none", steps=1, sources={"phrasebook": settings}), corpora)
    while True:
        pair = tables.draw("describe", rng)
        yield pair.record, fill(pair.template, pair.record).text


def _measure(pairs: list[Pair], lexicon: Lexicon, most: int, rng: Random) -> dict[str, str]:
    pairs = list(dict.fromkeys(pairs))
    rng.shuffle(pairs)
    references = list(islice(filter(None, (verbatim(*pair) for pair in pairs)), most))
    started = time.perf_counter()
    verdicts = [not check(ref.record, ref.text, lexicon).problems for ref in references]
    milliseconds = 1000 * (time.perf_counter() - started) / len(references)
    # A corruption of a text that is rejected anyway would count as caught for nothing.
    accepted = [ref for ref, verdict in zip(references, verdicts, strict=True) if verdict]
    caught = {kind.__name__.replace("_", " "): _catch(kind, accepted, lexicon, most // 5, rng) for kind in CORRUPTIONS}
    judged = list(zip(references, verdicts, strict=True))
    return {
        "faithful literal references accepted": _share(verdict for ref, verdict in judged if ref.faithful),
        "unfaithful literal references caught": _share(not v for ref, v in judged if ref.literal and not ref.faithful),
        "all literal references accepted": _share(verdict for ref, verdict in judged if ref.literal),
        "verbatim references accepted": _share(verdicts),
        "all corruptions caught": _share(verdict for kind in caught.values() for verdict in kind),
        **{kind: _share(found) for kind, found in caught.items()},
        "ms a check": f"{milliseconds:.1f}",
    }


def _catch(kind: Corruption, references: list[Reference], lexicon: Lexicon, most: int, rng: Random) -> list[bool]:
    others = [fact for ref in references for i, fact in enumerate(ref.record.facts) if i not in ref.record.key]
    corrupted = filter(None, (kind(ref, rng, others) for ref in references))
    return [bool(check(record, text, lexicon).problems) for record, text in islice(corrupted, most)]


def _share(verdicts: Iterable[bool]) -> str:
    found = list(verdicts)
    return f"{sum(found) / len(found):.1%} of {len(found):,}" if found else "-"


if __name__ == "__main__":
    typer.run(main)
