"""An independent judge of descriptions: whether an inference model finds that data and text entail each other.

python -m benchmarks.entailment rows.jsonl baseline.jsonl
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import torch
import typer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from d2t.model.hardware import has_bf16
from d2t.wording.headers import header_words
from trainer.corpora import read_lines

JUDGE = "facebook/bart-large-mnli"


def statements(facts: Sequence[Sequence[str]]) -> list[str]:
    """One fixed sentence for each fact."""
    return [f"The {header_words(header)} of {name or 'this entry'} is {value}." for name, header, value in facts]


@torch.inference_mode()
def main(files: list[Path]) -> None:
    """Each file is as `benchmarks.tables` writes it. A pair is entailed if that is the likeliest of three labels."""
    tokenizer = AutoTokenizer.from_pretrained(JUDGE)
    dtype = torch.bfloat16 if has_bf16() else torch.float32
    judge: Any = AutoModelForSequenceClassification.from_pretrained(JUDGE, dtype=dtype)

    def entailed(premise: str, hypotheses: list[str]) -> list[bool]:
        inputs = tokenizer([premise] * len(hypotheses), hypotheses, padding=True, return_tensors="pt")
        return list((judge(**inputs).logits.argmax(-1) == judge.config.label2id["entailment"]).tolist())

    for file in files:
        rows = [(statements(line["facts"]), line["descriptions"][0]["text"]) for line in read_lines(file)]
        supported = mean(entailed(" ".join(facts), [text])[0] for facts, text in rows)
        covered = mean(answer for facts, text in rows for answer in entailed(text, facts))
        print(f"{file}: the data entails {supported:.1%} of {len(rows)} texts, and the texts {covered:.1%} of facts")


if __name__ == "__main__":
    typer.run(main)
