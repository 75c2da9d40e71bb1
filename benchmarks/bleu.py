"""BLEU of what `d2t describe` writes for a corpus split.

python -m benchmarks.bleu corpora/webnlg/dev.jsonl.gz --every 4
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer
from sacrebleu.metrics.bleu import BLEU

from d2t.cli import cli
from d2t.files import json_lines
from trainer.corpora import read_lines


def main(split: Path, model: str | None = None, every: int = 1, out: Path | None = None) -> None:
    """Describe every nth input. Scores are given for the whole, and for each `instance_type` if there are any."""
    lines = list(read_lines(split))[::every]
    started = time.perf_counter()
    with TemporaryDirectory() as folder:
        inputs, out = Path(folder, "inputs.jsonl"), out or Path(folder, "described.jsonl")
        inputs.write_text(json_lines(lines), encoding="utf-8")
        cli(["describe", str(inputs), "-o", str(out), *(["--model", model] if model else [])], standalone_mode=False)
        results = [line["descriptions"][0] for line in read_lines(out)]
    seconds = time.perf_counter() - started
    for part in ["all", *sorted({line["instance_type"] for line in lines if "instance_type" in line})]:
        pairs = [
            (r, x["texts"]) for r, x in zip(results, lines, strict=True) if part in ("all", x.get("instance_type"))
        ]
        most, metric = max(len(texts) for _, texts in pairs), BLEU()
        references: list[list[Any]] = [
            [texts[n] if n < len(texts) else None for _, texts in pairs] for n in range(most)
        ]
        score = metric.corpus_score([result["text"] for result, _ in pairs], references)
        checked = sum(result["status"] == "checked" for result, _ in pairs) / len(pairs)
        print(f"{part}: {len(pairs)} inputs, {checked:.1%} with no fixed sentence, {score}")
    print(f"{metric.get_signature()}, {len(lines) / seconds:.1f} inputs/s")


if __name__ == "__main__":
    typer.run(main)
