"""What faithful training texts show about the words that go with each header."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Tables of stems, keyed both by whole header and, for headers never seen, by single word.

    `companions`: what texts say around a header's value, such as "play" for a club.
    `cues`: what may be said in place of a header's word, such as "graduated" for an alma mater. Keys that end
    in ">from" or the like hold those cues that were seen with that preposition.
    `bare`: what stands before the value when a header's word goes unsaid, such as "in" for a country.
    `leads`: how often each word stands before the value.
    `directions`: for a way of wording a relation, how often the subject comes before the value.
    `forms`: the other forms that a header's word takes, as spelt and not as stems: "owned" for "owner".
    """

    companions: Mapping[str, frozenset[str]] = field(default_factory=dict)
    cues: Mapping[str, frozenset[str]] = field(default_factory=dict)
    bare: Mapping[str, frozenset[str]] = field(default_factory=dict)
    leads: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    directions: Mapping[str, float] = field(default_factory=dict)
    forms: Mapping[str, frozenset[str]] = field(default_factory=dict)

    def updated(self, newer: "Lexicon") -> "Lexicon":
        """This lexicon with all that further training has shown. Where both have a share, the older one stands."""

        def joined(old: Mapping[str, frozenset[str]], new: Mapping[str, frozenset[str]]) -> dict[str, frozenset[str]]:
            return {**old, **{key: words.union(old.get(key, ())) for key, words in new.items()}}

        return Lexicon(
            joined(self.companions, newer.companions),
            joined(self.cues, newer.cues),
            joined(self.bare, newer.bare),
            {**newer.leads, **self.leads},
            {**newer.directions, **self.directions},
            joined(self.forms, newer.forms),
        )

    def to_json(self) -> dict[str, Any]:
        sets = {"companions": self.companions, "cues": self.cues, "bare": self.bare, "forms": self.forms}
        joined = {name: {key: " ".join(sorted(table[key])) for key in sorted(table)} for name, table in sets.items()}
        leads = {key: dict(sorted(self.leads[key].items())) for key in sorted(self.leads)}
        return {**joined, "leads": leads, "directions": dict(sorted(self.directions.items()))}

    @classmethod
    def from_json(cls, obj: Mapping[str, Any]) -> "Lexicon":
        companions, cues, bare, forms = (
            {key: frozenset(words.split()) for key, words in obj.get(name, {}).items()}
            for name in ("companions", "cues", "bare", "forms")
        )
        return cls(companions, cues, bare, obj.get("leads", {}), obj.get("directions", {}), forms)
