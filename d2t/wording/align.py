"""Aligning a text with its record: which words state which fact."""

from dataclasses import dataclass
from itertools import combinations
from math import inf

from d2t.facts import Record, Span
from d2t.wording.evidence import Evidence, fit, gather
from d2t.wording.flags import Statement, find_statements
from d2t.wording.lexicon import Lexicon
from d2t.wording.passage import SENTENCE_GAP, Passage, read_passage
from d2t.wording.sites import Site

_MISSPELT = 4.0


@dataclass(frozen=True, slots=True)
class Mention:
    """Words that stand for a subject or a value. `name` is the record's exact string."""

    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Alignment:
    """At most one span for each fact, and every mention, both in the text's order."""

    spans: tuple[Span, ...]
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """An alignment in tokens, as the checker needs it: each stated fact has a site or, if yes/no, a statement."""

    record: Record
    passage: Passage
    sites: dict[int, Site]
    statements: dict[int, Statement]
    evidence: list[Evidence]

    @property
    def spans(self) -> tuple[Span, ...]:
        places: dict[int, Site | Statement] = {**self.sites, **self.statements}
        spans = (Span(i, *self.passage.extent(place.first, place.last)) for i, place in places.items())
        return tuple(sorted(spans, key=lambda span: (span.start, span.fact)))


def align(record: Record, text: str, lexicon: Lexicon | None = None) -> Alignment:
    """Finds each fact's value in a text, under any honest spelling."""
    reading = read(record, text, lexicon or Lexicon())
    named = {site: record.facts[i].value for i, site in reading.sites.items()}
    mentions = (
        Mention(named.get(site, site.names[0]), *reading.passage.extent(site.first, site.last))
        for site in reading.passage.sites
    )
    return Alignment(reading.spans, tuple(mentions))


def read(record: Record, text: str, lexicon: Lexicon) -> Reading:
    passage = read_passage(record, text)
    evidence = [gather(record, i, passage, lexicon) for i in range(len(record.facts))]
    return Reading(record, passage, _assign(record, evidence, passage), find_statements(record, passage), evidence)


def _assign(record: Record, evidence: list[Evidence], passage: Passage) -> dict[int, Site]:
    """Gives each fact a site of its value: the nearest to its header's words, and its own if there are enough."""
    costs = {
        (i, site): _cost(record, i, site, evidence[i], passage)
        for i, fact in enumerate(record.facts)
        if fact.flag is None
        for site in passage.sites
        if fact.value in site.names
    }
    chosen: dict[int, Site] = {}
    ranked = sorted(costs, key=costs.__getitem__)
    for i, site in ranked:
        if i not in chosen and site not in chosen.values():
            chosen[i] = site
    for i, site in ranked:
        if i not in chosen and any(
            site == chosen[j] and record.facts[j].value == record.facts[i].value for j in chosen
        ):
            chosen[i] = site
    for i, j in combinations(chosen, 2):
        swapped = costs.get((i, chosen[j]), inf) + costs.get((j, chosen[i]), inf)
        if swapped < costs[i, chosen[i]] + costs[j, chosen[j]]:
            chosen[i], chosen[j] = chosen[j], chosen[i]
    return chosen


def _cost(record: Record, i: int, site: Site, evidence: Evidence, passage: Passage) -> float:
    fact = record.facts[i]
    misspelt = 0.0 if site.names[0] == fact.value else _MISSPELT
    if i in record.key:
        return misspelt + passage.reach[site.first] / SENTENCE_GAP
    subject = [passage.distance(site, s.first) for s in passage.sites if fact.subject in s.names and s != site]
    return misspelt + fit(evidence, site, passage).cost + min([SENTENCE_GAP, *subject]) / 10
