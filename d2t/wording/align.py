"""Aligning a text with its record: which words state which fact."""

from dataclasses import dataclass

from d2t.facts import Record, Span
from d2t.wording.evidence import find_term, terms_of
from d2t.wording.flags import Statement, find_statements
from d2t.wording.lexicon import Lexicon
from d2t.wording.passage import SENTENCE_GAP, Passage, read_passage
from d2t.wording.sites import Site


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
    return Reading(record, passage, _assign(record, passage), find_statements(record, passage))


def _assign(record: Record, passage: Passage) -> dict[int, Site]:
    """Gives each fact a site of its value: the nearest to its header's words, and its own if there are enough."""
    costs = {
        (i, site): _cost(record, i, site, passage)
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
    for i in chosen:
        for j in chosen:
            if (i, chosen[j]) in costs and (j, chosen[i]) in costs:
                now, swapped = costs[i, chosen[i]] + costs[j, chosen[j]], costs[i, chosen[j]] + costs[j, chosen[i]]
                if swapped < now and record.facts[i].value == record.facts[j].value:
                    chosen[i], chosen[j] = chosen[j], chosen[i]
    return chosen


def _cost(record: Record, i: int, site: Site, passage: Passage) -> float:
    fact = record.facts[i]
    misspelt = 0.0 if site.names[0] == fact.value else SENTENCE_GAP
    if i in record.key:
        return misspelt + passage.reach[site.first] / SENTENCE_GAP
    distances = [
        min(SENTENCE_GAP / 2, *(passage.distance(site, at) for at in found))
        for term in terms_of(fact.relation)
        if (found := find_term(term, passage))
    ]
    subject = [passage.distance(site, s.first) for s in passage.sites if fact.subject in s.names and s != site]
    return misspelt + (sum(distances) / len(distances) if distances else 5.0) + min([SENTENCE_GAP, *subject]) / 10
