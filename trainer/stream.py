"""An endless stream of batches: sources mixed by temperature, examples batched by length."""

import itertools
import random
from collections.abc import Iterator, Sequence

from torch.utils.data import IterableDataset, get_worker_info

from d2t.learning.batch import Batch, Example, collate
from d2t.model.vocabulary import Vocabulary
from trainer.recipe import Recipe
from trainer.sources import Source

_SORTED_TOGETHER = 512  # examples, or eight batches if that is more


def mixing_shares(sources: Sequence[Source], temperature: float) -> list[float]:
    """Each source's share of the examples: in proportion to its size to the power 1 / temperature."""
    weights = [source.size ** (1 / temperature) for source in sources]
    return [weight / sum(weights) for weight in weights]


def by_length(examples: Sequence[Example], size: int) -> list[Batch]:
    """Batches of examples that need little padding."""
    ordered = sorted(examples, key=lambda example: max(len(example.prompt), len(example.target)))
    return [collate(ordered[start : start + size]) for start in range(0, len(ordered), size)]


class Stream(IterableDataset[Batch]):
    """Each process, and each of its workers, draws its own examples from the seed."""

    def __init__(self, sources: Sequence[Source], vocabulary: Vocabulary, recipe: Recipe, process: int = 0) -> None:
        self._sources, self._vocabulary, self._recipe, self._process = sources, vocabulary, recipe, process

    def __iter__(self) -> Iterator[Batch]:
        recipe, worker = self._recipe, get_worker_info()
        shares = mixing_shares(self._sources, recipe.temperature)
        count = recipe.batch_size * max(8, _SORTED_TOGETHER // recipe.batch_size)
        for chunk in itertools.count():
            rng = random.Random(f"{recipe.seed} {self._process} {worker.id if worker else 0} {chunk}")
            drawn = rng.choices(self._sources, shares, k=count)
            batches = by_length([source.example(self._vocabulary, recipe, rng) for source in drawn], recipe.batch_size)
            rng.shuffle(batches)
            yield from batches
