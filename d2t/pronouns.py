"""A subject's pronoun: "it" for a thing, "they" for a person, unless the data gives a gender."""

import heapq
from collections.abc import Sequence

from d2t.facts import Record
from d2t.model.decoder import Decoder, Request, Search
from d2t.model.grammar import OneOf
from d2t.model.prompts import refer_prompt
from d2t.wording.plan import GROUP_SIZE, is_person, stated_pronoun
from d2t.wording.standins import needed_stand_ins

_VOTERS = 5


def choose_pronouns(decoder: Decoder, records: Sequence[Record]) -> list[str]:
    """A pronoun for each one-subject record. Rows of a table agree: a few of them vote, whatever their order."""
    tables = _tables(records)
    voters = [heapq.nsmallest(_VOTERS, (records[i] for i in rows), key=_name) for rows in tables]
    votes = iter(_are_people(decoder, [record for sample in voters for record in sample]))
    pronouns = ["it"] * len(records)
    for rows, sample in zip(tables, voters, strict=True):
        if sum(next(votes) for _ in sample) > len(sample) / 2:
            for i in rows:
                pronouns[i] = stated_pronoun(records[i]) or "they"
    return pronouns


def _name(record: Record) -> str:
    return record.facts[0].subject[::-1]  # reversed, so that a sample is not all of one prefix


def _tables(records: Sequence[Record]) -> list[list[int]]:
    """Indices of the records that are alike: rows with the same key columns, give or take empty cells."""
    alone, shapes = [], dict[tuple[tuple[str, ...], frozenset[str]], list[int]]()
    for i, record in enumerate(records):
        if not (record.facts[0].subject or record.noun):
            continue
        if record.notation == "row":
            key = (record.noun, *(record.facts[k].relation for k in record.key))
            shapes.setdefault((key, frozenset(fact.relation for fact in record.facts)), []).append(i)
        else:
            alone.append([i])
    widest: dict[tuple[tuple[str, ...], frozenset[str]], list[int]] = {}
    for key, columns in sorted(shapes, key=lambda shape: (-len(shape[1]), sorted(shape[1]))):
        table = next((shape for shape in widest if shape[0] == key and columns <= shape[1]), (key, columns))
        widest.setdefault(table, []).extend(shapes[key, columns])
    return [*alone, *widest.values()]


def _are_people(decoder: Decoder, records: list[Record]) -> list[bool]:
    vocabulary = decoder.vocabulary
    it, they = (vocabulary.encode(word)[0] for word in ("it", "they"))
    requests = []
    for record in records:
        others = [i for i in range(len(record.facts)) if i not in record.key]
        shown = needed_stand_ins(record.select([*record.key, *others[:GROUP_SIZE]]), vocabulary.survives)
        requests.append(Request(refer_prompt(vocabulary, shown), limit=1, constraint=OneOf((it, they))))
    answers = decoder.decode(requests, Search())
    return [is_person(record) or best.tokens == (they,) for record, (best,) in zip(records, answers, strict=True)]
