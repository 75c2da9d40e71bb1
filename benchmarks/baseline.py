"""Descriptions of some CSV files' rows by a prompted flan-t5, with no plan and no check.

python -m benchmarks.baseline benchmarks/data/tables rows.jsonl
"""

from pathlib import Path
from typing import Any

import torch
import typer
from transformers import AutoTokenizer, T5ForConditionalGeneration

from d2t.facts import Record
from d2t.files import json_lines, open_source, read_records
from d2t.results import Described, Description
from d2t.wording.headers import header_words


def prompt(record: Record) -> str:
    """The row as triples, the shape in which flan-t5 was taught to describe data."""
    told = (fact for i, fact in enumerate(record.facts) if i not in record.key)
    triples = (f"{fact.subject or 'This entry'}, {header_words(fact.relation)}, {fact.value}" for fact in told)
    return f"Produce a long descriptive sentence that uses all of this data: {'; '.join(triples)}"


def main(folder: Path, out: Path, model: str = "google/flan-t5-base") -> None:
    """Write the lines that `benchmarks.tables` writes, by beam search of width 4."""
    tokenizer = AutoTokenizer.from_pretrained(model)
    t5: Any = T5ForConditionalGeneration.from_pretrained(model, dtype=torch.float32)
    lines = []
    for path in sorted(folder.glob("*.csv")):
        records = list(read_records(open_source(path)).records)
        inputs = tokenizer([prompt(record) for record in records], padding=True, return_tensors="pt")
        texts = tokenizer.batch_decode(t5.generate(**inputs, num_beams=4, max_new_tokens=128), skip_special_tokens=True)
        results = (Described(r, (Description(text, (), "plain"),)) for r, text in zip(records, texts, strict=True))
        lines += [{"table": path.stem, **result.to_json()} for result in results]
    out.write_text(json_lines(lines), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
