"""Other values for a pair, so that the model learns to copy what it is given and not to remember it."""

import random
import re
from collections.abc import Iterable, Iterator

from d2t.facts import Record
from d2t.wording.headers import header_words
from d2t.wording.standins import kind_of, renamed

_Role = tuple[bool, str, str]  # whether the record is about a person, the header's last words, the kind of value


class Values:
    """A source's values, by the part that they play."""

    def __init__(self, records: Iterable[tuple[Record, bool]]) -> None:
        by_role: dict[_Role, dict[str, None]] = {}
        relations: dict[str, None] = {}
        for record, person in records:
            relations.update(dict.fromkeys(fact.relation for fact in record.facts))
            for name, role in _roles(record, person):
                by_role.setdefault(role, {})[name] = None
                by_role.setdefault((False, "", role[2]), {})[name] = None
        self._by_role = {role: list(names) for role, names in by_role.items()}
        self.relations = list(relations)

    def swapped(self, record: Record, person: bool, strangers: float, rng: random.Random) -> Record:
        """The record with most names exchanged for others in their role, and a share `strangers` for any of a kind."""
        new: dict[str, str] = {}
        for name, role in _roles(record, person):
            if name not in new:
                others = self._by_role.get((False, "", role[2]) if rng.random() < strangers else role, [name])
                other = rng.choice(others) if rng.random() < 0.8 and name != "1" else name
                if role[2] in ("number", "code", "money") and name != "1":
                    other = re.sub(r"(?<=\d)\d", lambda _: str(rng.randrange(10)), other)
                new[name] = name if other in new.values() else other
        values = {i: new[fact.value] for i, fact in enumerate(record.facts) if fact.flag is None}
        return renamed(record, new, values)


def _roles(record: Record, person: bool) -> Iterator[tuple[str, _Role]]:
    for fact in record.facts:
        word = " ".join(header_words(fact.relation).split()[-2:])
        if fact.flag is None:
            yield fact.value, (person, word, kind_of(fact.value))
        if fact.subject and not record.key:
            yield fact.subject, (person, f"has {word}", kind_of(fact.subject))
