"""Facts and records: what every notation and file is read into."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

Notation = Literal["graph", "triples", "mr", "table"]
NOTATIONS: tuple[Notation, ...] = ("graph", "triples", "mr", "table")

FLAG_WORDS = {"yes": True, "true": True, "no": False, "false": False}
FLAG_CODES = {"1": True, "y": True, "t": True, "0": False, "n": False, "f": False}


@dataclass(frozen=True, slots=True)
class Fact:
    """One statement. `subject` is empty when the data gives the thing no name.

    `is_flag` is what the value's column showed: True for a 0/1 column of answers, False for Norway's `NO`.
    Left as None, the value's own spelling decides.
    """

    subject: str
    relation: str
    value: str
    is_flag: bool | None = field(default=None, compare=False)

    @property
    def flag(self) -> bool | None:
        """The answer, if the value is a yes or a no."""
        if self.is_flag is False:
            return None
        word = self.value.strip().lower()
        return FLAG_WORDS.get(word, FLAG_CODES.get(word) if self.is_flag else None)


@dataclass(frozen=True, slots=True)
class Record:
    """The facts of one input, in their given order.

    `key` indexes the facts whose values name the subject, such as `name[The Mill]`, an order's id, or a
    first and a last name. Graphs and titled tables have none: their subjects are given apart.
    `section` is a table's section title: context that a text may use and need not state.
    `noun` is what the user says a row is, such as "order".
    """

    facts: tuple[Fact, ...]
    notation: Notation | Literal["row"] = "graph"
    id: str = ""
    key: tuple[int, ...] = ()
    section: str = ""
    noun: str = ""

    def select(self, indices: Iterable[int]) -> "Record":
        """The record of just these facts, in this order."""
        chosen = list(indices)
        key = tuple(chosen.index(i) for i in self.key if i in chosen)
        return replace(self, facts=tuple(self.facts[i] for i in chosen), key=key)


@dataclass(frozen=True, slots=True)
class Span:
    """Where a text states a fact's value: an index into the facts, and code-point offsets."""

    fact: int
    start: int
    end: int
