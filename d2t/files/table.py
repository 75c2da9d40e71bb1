"""What the table readers yield, and the table that is made of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of text cells, each as wide as the header."""

    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True, slots=True)
class Failure:
    """Why a row cannot be described. `line` is its text, if it could not be taken apart into cells."""

    cause: str
    line: str = ""


# By the row's index among the inputs.
Failures = dict[int, Failure]


@dataclass(frozen=True, slots=True)
class Merge:
    """A merged cell, as its top row sees it. `column` counts from 0."""

    column: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the line or row that the user sees. A merged cell's text is in its top left cell alone.

    `lines` is above 1 for a row of CSV with a line break in a cell.
    """

    number: int
    cells: list[str]
    merges: Sequence[Merge] = ()
    lines: int = 1

    @property
    def values(self) -> list[str]:
        return [value for cell in self.cells if (value := cell.strip())]

    @property
    def width(self) -> int:
        """The number of cells, less the empty ones at the end."""
        width = len(self.cells)
        while width and not self.cells[width - 1].strip():
            width -= 1
        return width

    def cell(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    def gap(self, above: "Row") -> int:
        """The number of rows between that one and this."""
        return self.number - above.number - above.lines


@dataclass(frozen=True, slots=True)
class Sheet:
    """`rows` reads nothing until it is iterated."""

    name: str
    hidden: bool
    rows: Iterator[Row]
