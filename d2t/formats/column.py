"""One column of a table: the evidence for what its cells mean."""

import re
from dataclasses import dataclass
from functools import cached_property

from d2t.wording.headers import header_words

_NUMBER = re.compile(r"[-+−]?[$€£]?\.?\d[\d,.:/ -]*%?")


@dataclass(frozen=True)
class Column:
    """`cells` has one entry per row, and "" where the row gives nothing."""

    header: str
    cells: tuple[str, ...]

    @cached_property
    def words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W\d]+|\d+|#", header_words(self.header).lower()))

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(value for cell in self.cells if (value := cell.strip()))

    @cached_property
    def distinct(self) -> float:
        """The share of values that are not repeats."""
        return len(set(self.values)) / len(self.values) if self.values else 0.0

    def says(self, words: frozenset[str]) -> bool:
        return not words.isdisjoint(self.words)


def is_number(value: str) -> bool:
    """Whether a value is a number, or a date or time in digits."""
    return bool(_NUMBER.fullmatch(value))


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
