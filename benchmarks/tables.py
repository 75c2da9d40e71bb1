"""How many rows of some CSV files are described completely, and how many with no fixed sentence.

python -m benchmarks.tables benchmarks/data/tables --out rows.jsonl
"""

import re
import time
from pathlib import Path

import typer

import d2t
from d2t.files import json_lines, open_source, read_records
from d2t.results import Described

_NUMBER = re.compile(r"\d+")


def is_complete(result: Described) -> bool:
    """Judged without the checker: each value stands exactly in its span, each yes/no has one, and no number is new."""
    facts, text = result.record.facts, result.text
    spans = {span.fact: text[span.start : span.end] for d in result.descriptions for span in d.spans}
    stated = all(i in spans and (fact.flag is not None or spans[i] == fact.value) for i, fact in enumerate(facts))
    given = {number for fact in facts for number in _NUMBER.findall(f"{fact.relation} {fact.value}")}
    return stated and given.issuperset(_NUMBER.findall(text))


def main(folder: Path, model: str | None = None, out: Path | None = None) -> None:
    engine, rows = d2t.load(model), []
    started = time.perf_counter()
    for path in sorted(folder.glob("*.csv")):
        rows += [(path.stem, result) for result in engine.describe(list(read_records(open_source(path)).records))]
    seconds = time.perf_counter() - started
    complete = sum(is_complete(result) for _, result in rows) / len(rows)
    checked = sum(result.descriptions[0].status == "checked" for _, result in rows) / len(rows)
    print(f"{len(rows)} rows in {seconds:.0f} s: {complete:.1%} complete, {checked:.1%} with no fixed sentence")
    if out:
        out.write_text(json_lines([{"table": table, **result.to_json()} for table, result in rows]), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
