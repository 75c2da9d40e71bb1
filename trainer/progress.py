"""How far a run has got, by steps or by the clock, and the line that says so."""

import sys
import time
from datetime import timedelta

from trainer.recipe import Recipe

_REPORT_SECONDS = 20


class Progress:
    """Counts a run's steps and examples. It ends at the recipe's steps or minutes, whichever comes first."""

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._started = self._reported = time.monotonic()
        self._losses: list[float] = []
        self.steps = self.examples = 0

    @property
    def minutes(self) -> float:
        return (time.monotonic() - self._started) / 60

    @property
    def share(self) -> float:
        """How much of the run is done, from 0 to 1."""
        steps, minutes = self._recipe.steps, self._recipe.minutes
        return min(1.0, max(self.steps / steps if steps else 0.0, self.minutes / minutes if minutes else 0.0))

    def step(self, examples: int, loss: float) -> str | None:
        """Count a step. Now and then, and at the end, return a line to show."""
        self.steps, self.examples = self.steps + 1, self.examples + examples
        self._losses.append(loss)
        if time.monotonic() - self._reported < _REPORT_SECONDS and self.share < 1:
            return None
        mean, self._losses, self._reported = sum(self._losses) / len(self._losses), [], time.monotonic()
        left = timedelta(seconds=round(60 * self.minutes * (1 - self.share) / self.share))
        rate = self.examples / self.minutes / 60
        return f"{self.share:4.0%}  step {self.steps:,}  loss {mean:.3f}  {rate:,.0f} examples/s  {left} left"


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
