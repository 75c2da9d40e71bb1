"""An endless stream of batches: sources mixed by temperature, examples batched by length."""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from torch.utils.data import IterableDataset, get_worker_info

from d2t.learning.batch import Batch, Example, collate
from d2t.model.vocabulary import Vocabulary
from d2t.wording.lexicon import Lexicon
from trainer.recipe import Recipe
from trainer.sources import Source

_SORTED_TOGETHER = 2048  # examples, or sixteen batches if that is more


def mixing_shares(sources: Sequence[Source], temperature: float) -> list[float]:
    """Each source's share of the examples: in proportion to its size to the power 1 / temperature."""
    weights = [source.size ** (1 / temperature) for source in sources]
    return [weight / sum(weights) for weight in weights]


def by_length(examples: Sequence[Example], size: int) -> list[Batch]:
    """Batches that need little padding: examples are banded by their prompts, then sorted by their targets."""
    ordered = sorted(examples, key=lambda example: len(example.prompt))
    band = size * max(1, math.isqrt(len(ordered) // size) // 2)
    for start in range(0, len(ordered), band):
        ordered[start : start + band] = sorted(ordered[start : start + band], key=lambda example: len(example.target))
    return [collate(ordered[start : start + size]) for start in range(0, len(ordered), size)]


@dataclass(frozen=True)
class Stream(IterableDataset[Batch]):
    """Each process, and each of its workers, draws its own examples from the seed."""

    sources: Sequence[Source]
    vocabulary: Vocabulary
    lexicon: Lexicon
    recipe: Recipe
    process: int = 0

    def __iter__(self) -> Iterator[Batch]:
        recipe, worker = self.recipe, get_worker_info()
        shares = mixing_shares(self.sources, recipe.temperature)
        count = recipe.batch_size * max(16, _SORTED_TOGETHER // recipe.batch_size)
        for chunk in itertools.count():
            rng = random.Random(f"{recipe.seed} {self.process} {worker.id if worker else 0} {chunk}")
            drawn = rng.choices(self.sources, shares, k=count)
            examples = [source.example(self.vocabulary, self.lexicon, recipe, rng) for source in drawn]
            batches = by_length(examples, recipe.batch_size)
            rng.shuffle(batches)
            yield from batches
