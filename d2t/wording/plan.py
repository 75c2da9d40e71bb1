"""Planning: the order of a record's facts, and the groups in which the model is given them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from d2t.facts import Record
from d2t.wording.headers import header_words

GROUP_SIZE = 7  # facts besides the subject's name; the most that training texts state at once

_FAMILIES = [
    set(words.split())
    for words in (
        "address street city town village county district region state province country postcode zip location",
        "latitude longitude lat long lon",
        "width height depth length diameter weight mass",
        "start end begin finish from to arrival departure",
        "min max minimum maximum lowest highest",
        "birth born death died",
        "date time",
        "price cost discount tax currency fee",
        "rating votes reviews",
        "email phone website",
        "make manufacturer brand model",
        "type category kind class genre",
    )
]
_COMMON = {"of", "the", "is", "has", "in", "per", "name", "number", "id", "total", "average", "count", "date", "with"}
_PERSONAL = {"first name", "last name", "surname", "birth place", "birthplace", "death place", "occupation", "spouse"}
_GENDERS = {"f": "she", "female": "she", "woman": "she", "m": "he", "male": "he", "man": "he"}


@dataclass(frozen=True, slots=True)
class Brief:
    """What the model is asked to say.

    `pronoun` is how to refer to the subject, where that is decided. A brief that `continues` earlier sentences
    uses only the pronoun.
    """

    record: Record
    pronoun: str = ""
    continues: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """Indices of facts that are told together. It `continues` if the group before was about the same one subject."""

    facts: tuple[int, ...]
    continues: bool = False


def plan(record: Record) -> list[Group]:
    """Every fact in exactly one group. The facts that name the subject open the first."""
    order = _ordered(record)
    return _divide(record, Group((*record.key, *order)), -(-len(order) // GROUP_SIZE) or 1) if record.facts else []


def split(record: Record, group: Group) -> list[Group]:
    """A group as two smaller ones, or alone if it has one fact to tell."""
    return _divide(record, group, 2)


def stated_pronoun(record: Record) -> str:
    """ "she" or "he" if the data gives the subject's gender."""
    for fact in record.facts:
        if header_words(fact.relation) in ("sex", "gender"):
            return _GENDERS.get(fact.value.lower(), "")
    return ""


def is_person(record: Record) -> bool:
    """Whether a header shows the subject to be a person. If none does, it may still be one."""
    return any(header_words(fact.relation) in _PERSONAL for fact in record.facts)


def _ordered(record: Record) -> list[int]:
    """Facts by subject, a subject after the one that refers to it, and related columns side by side."""
    by_subject: dict[str, list[int]] = {}
    for i, fact in enumerate(record.facts):
        if i not in record.key:
            by_subject.setdefault(fact.subject, []).append(i)
    values = {fact.value for fact in record.facts if fact.value != fact.subject}
    pending = sorted(by_subject, key=lambda subject: subject in values)[::-1]
    order: list[int] = []
    while pending:
        facts = by_subject.pop(pending.pop(), [])
        relations = [record.facts[i].relation for i in facts]
        # A header that recurs in a table marks its next row, and rows must not be mixed.
        in_rows = record.notation == "table" and len(set(relations)) < len(relations)
        order += facts if in_rows else [facts[i] for i in _clustered(tuple(relations))]
        pending += [record.facts[i].value for i in reversed(facts)]
    return order


@lru_cache(maxsize=1024)
def _clustered(relations: tuple[str, ...]) -> list[int]:
    clusters: list[list[int]] = []
    for i, relation in enumerate(relations):
        cluster = next((c for c in clusters if _related(relations[c[-1]], relation)), None)
        if cluster is None:
            clusters.append([i])
        else:
            cluster.append(i)
    return [i for cluster in clusters for i in cluster]


@lru_cache(maxsize=1 << 14)
def _related(first: str, second: str) -> bool:
    a, b = (set(re.findall(r"[^\W\d]+", header_words(header).lower())) for header in (first, second))
    return bool((a & b) - _COMMON) or any(a & family and b & family for family in _FAMILIES)


def _divide(record: Record, group: Group, parts: int) -> list[Group]:
    """Cut a group into about equal parts, by preference where the subject or the topic changes."""
    names = [i for i in group.facts if i in record.key]
    rest = [i for i in group.facts if i not in record.key]
    groups: list[Group] = []
    for left in range(min(parts, len(rest)) or 1, 0, -1):
        size = _cut(record, rest, left) if left > 1 else len(rest)
        facts, rest = (*names, *rest[:size]), rest[size:]
        continues = _one_subject(record, (*groups[-1].facts, *facts)) if groups else group.continues
        groups.append(Group(facts, continues))
        names = []
    return groups


def _cut(record: Record, facts: Sequence[int], parts: int) -> int:
    def cost(size: int) -> float:
        before, after = record.facts[facts[size - 1]], record.facts[facts[size]]
        if before.subject != after.subject:
            bond = 0.0
        elif record.notation == "table" and after.relation == record.facts[facts[0]].relation:
            bond = -2.0
        else:
            bond = 3.0 if _related(before.relation, after.relation) else 1.2
        return bond + abs(size - len(facts) / parts - 0.1)

    fewest = max(1, len(facts) - GROUP_SIZE * (parts - 1))
    return min(range(fewest, min(GROUP_SIZE, len(facts) - parts + 1) + 1), key=cost)


def _one_subject(record: Record, facts: Sequence[int]) -> bool:
    return len({record.facts[i].subject for i in facts}) == 1
