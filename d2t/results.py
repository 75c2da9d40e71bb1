"""What describing, parsing and checking return, and the JSON that each is printed as."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from d2t.facts import Record, Span

Status = Literal["checked", "plain"]
ProblemKind = Literal["omitted", "altered", "misplaced", "negation", "repeated", "invented"]


@dataclass(frozen=True, slots=True)
class Problem:
    """One way in which a text departs from its data. It points at a fact, at the text, or at both."""

    kind: ProblemKind
    message: str
    fact: int | None = None
    start: int | None = None
    end: int | None = None


@dataclass(frozen=True, slots=True)
class Description:
    """A text with a span for every fact. Its status is `plain` if any fixed sentence was needed."""

    text: str
    spans: tuple[Span, ...]
    status: Status
    style: str = "default"


@dataclass(frozen=True, slots=True)
class Described:
    """A record and its descriptions. A record with no facts has none."""

    record: Record
    descriptions: tuple[Description, ...]

    @property
    def text(self) -> str:
        """The first description's text."""
        return self.descriptions[0].text if self.descriptions else ""

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.record.id,
            "facts": _triples(self.record),
            "descriptions": [
                {"text": d.text, "style": d.style, "spans": _dicts(d.spans), "status": d.status}
                for d in self.descriptions
            ],
        }


@dataclass(frozen=True, slots=True)
class Parsed:
    """A text, the record found in it, and that record written in the notation asked for."""

    text: str
    record: Record
    data: str
    spans: tuple[Span, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.record.id,
            "text": self.text,
            "data": self.data,
            "facts": _triples(self.record),
            "spans": _dicts(self.spans),
        }


@dataclass(frozen=True, slots=True)
class Checked:
    """A text held against a record. It is faithful if there are no problems."""

    record: Record
    text: str
    spans: tuple[Span, ...]
    problems: tuple[Problem, ...]

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.record.id,
            "facts": _triples(self.record),
            "spans": _dicts(self.spans),
            "problems": _dicts(self.problems),
        }


def _triples(record: Record) -> list[list[str]]:
    return [[fact.subject, fact.relation, fact.value] for fact in record.facts]


def _dicts(items: tuple[Span, ...] | tuple[Problem, ...]) -> list[dict[str, Any]]:
    return [asdict(item) for item in items]
