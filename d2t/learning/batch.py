"""Training examples, and the padded batches that objectives take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from d2t.facts import NOTATIONS, Notation
from d2t.model.network import padded


@dataclass(frozen=True, slots=True)
class Example:
    """A prompt and its target. Data has a format; text has the style read from `styled`, or else s = 0."""

    prompt: list[int]
    target: list[int]
    format: Notation | None = None
    styled: list[int] | None = None


class Batch(NamedTuple):
    prompts: Tensor  # [batch, length]
    targets: Tensor  # [batch, length]
    formats: Tensor  # [batch]: an index into NOTATIONS, or -1 for text
    styled: Tensor  # [n, length]: the posterior's inputs
    styled_rows: Tensor  # [n]: the examples that they belong to

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


def collate(examples: Sequence[Example]) -> Batch:
    styled = {row: example.styled for row, example in enumerate(examples) if example.styled}
    return Batch(
        prompts=padded([example.prompt for example in examples]),
        targets=padded([example.target for example in examples]),
        formats=torch.tensor([NOTATIONS.index(e.format) if e.format else -1 for e in examples]),
        styled=padded(list(styled.values())),
        styled_rows=torch.tensor(list(styled), dtype=torch.long),
    )
