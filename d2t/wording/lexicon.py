"""What faithful training texts show about the words that go with each header."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`companions` gives, for a header's word, the stems that texts use beside its value."""

    companions: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {"companions": {term: sorted(stems) for term, stems in sorted(self.companions.items())}}

    @classmethod
    def from_json(cls, obj: Mapping[str, Any]) -> "Lexicon":
        return cls({term: frozenset(stems) for term, stems in obj.get("companions", {}).items()})
