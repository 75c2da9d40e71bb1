"""Whether each value stands under its own header, once."""

import re
from collections.abc import Iterator
from itertools import combinations

from d2t.results import Problem
from d2t.wording.align import Reading
from d2t.wording.evidence import Fit, fit
from d2t.wording.literal import label
from d2t.wording.sites import Site, subjects_of
from d2t.wording.vocabulary import ARTICLES, CONJUNCTIONS, UNITS
from d2t.wording.words import stem

# How much better two values must suit each other's places before they count as swapped.
_MARGIN = 1.5
# Distances at which a header is plainly beside its value, and at which it may belong to another.
_BESIDE = 1.0
_APART = 2.5
_LOW, _HIGH = {stem("min"), stem("minimum")}, stem("maximum")
_LIST_WORDS = ARTICLES | {",", "and", "or", "as", "well", "also", '"', "/"}


def anchors_of(reading: Reading) -> dict[int, Site]:
    """The place from which each fact's header is looked for: its value, or the whole list that the value is in.

    The facts that name a row have none. A yes/no fact has its statement.
    """
    record, passage = reading.record, reading.passage
    anchors: dict[int, Site] = {}
    run: list[int] = []
    for i in sorted((i for i in reading.sites if i not in record.key), key=lambda i: reading.sites[i].first):
        site = reading.sites[i]
        between = range(reading.sites[run[-1]].last + 1, site.first) if run else range(0)
        same = bool(run) and record.facts[run[-1]].relation == record.facts[i].relation
        run = [*run, i] if same and between and all(passage.word(at) in _LIST_WORDS for at in between) else [i]
        anchors.update(dict.fromkeys(run, Site(reading.sites[run[0]].first, site.last, ())))
    return anchors | {i: Site(found.core[0], found.core[-1], ()) for i, found in reading.statements.items()}


def placement_problems(reading: Reading, anchors: dict[int, Site], fits: dict[int, Fit]) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    swapped = _swapped(reading, anchors, fits)
    for i, found in fits.items():
        fact = record.facts[i]
        place = reading.sites.get(i) or reading.statements[i]
        extent = passage.extent(place.first, place.last)
        if i in swapped:
            other = label(record.facts[swapped[i]])
            yield Problem("misplaced", f"“{fact.value}” is given as {other}, but it is {label(fact)}.", i, *extent)
        elif missing := _missing(reading, i, found):
            lacking = " and ".join(f"“{word}”" for word in missing)
            message = (
                f"Nothing beside “{passage.written(place.first, place.last)}” says {lacking}, as {label(fact)} does."
            )
            yield Problem("misplaced", message, i, *extent)
    yield from _repeats(reading, fits)


def _missing(reading: Reading, i: int, found: Fit) -> tuple[str, ...]:
    """A word such as "unfurnished" or "adults" denies a yes/no header whole, and needs no more of its words."""
    statement = reading.statements.get(i)
    if statement and set(statement.core) & set(statement.negators):
        return found.missing[1:] if reading.passage.words[statement.core[0]] not in ("adult", "adults") else ()
    if len(found.missing) == 1 and _ends_a_range(reading, i, stem(found.missing[0])):
        return ()
    return found.missing or _borrowed(reading, i, found)


def _ends_a_range(reading: Reading, i: int, unsaid: str) -> bool:
    """In "a price of 5 to 9", their order says which value is `min_price` and which `max_price`."""
    terms, passage = set(reading.evidence[i].header.terms), reading.passage
    for j in reading.sites if i in reading.sites else ():
        ends = terms.symmetric_difference(reading.evidence[j].header.terms)
        if len(ends) == 2 and unsaid in ends and ends & _LOW and _HIGH in ends:
            low, high = (reading.sites[n] for n in ((j, i) if unsaid == _HIGH else (i, j)))
            link = [passage.word(at) for at in range(low.last + 1, high.first) if passage.word(at) not in UNITS]
            if link == ["to"] or (link == ["and"] and passage.word(low.first - 1) == "between"):
                return True
    return False


def _borrowed(reading: Reading, i: int, found: Fit) -> tuple[str, ...]:
    """A header's words that the text gives to another value: "old" in "a price of 5 and an old stock of 4"."""
    record, passage, site = reading.record, reading.passage, reading.sites.get(i)
    if site is None or any(fact.subject == record.facts[i].value for fact in record.facts):
        return ()
    borrowed = []
    for clue in reading.evidence[i].clues:
        at = next((at for at in clue.said if at in found.tokens), None)
        if at is None or clue.bare or passage.distance(site, at) < _APART:
            continue
        between = range(at, site.first) if at < site.first else range(site.last, at)
        nearest = min(reading.sites, key=lambda j: passage.distance(reading.sites[j], at))
        foreign = nearest not in record.key and clue.term not in reading.evidence[nearest].header.stems
        if foreign and any(passage.word(n) in CONJUNCTIONS - reading.evidence[i].header.stems for n in between):
            borrowed.append(clue.word)
    return tuple(borrowed)


def _swapped(reading: Reading, anchors: dict[int, Site], fits: dict[int, Fit]) -> dict[int, int]:
    """Each fact whose value stands in another's place, with that other."""
    facts = reading.record.facts
    swapped: dict[int, int] = {}
    for i, j in combinations((i for i in anchors if i in reading.sites), 2):
        distinct = facts[i].value != facts[j].value and reading.evidence[i].header != reading.evidence[j].header
        if distinct and max(fits[i].distance, fits[j].distance) >= _BESIDE and _suit(i, j, reading, anchors, fits):
            swapped |= {i: j, j: i}
    return swapped


def _suit(i: int, j: int, reading: Reading, anchors: dict[int, Site], fits: dict[int, Fit]) -> bool:
    """Whether two facts suit each other's places better than their own. The less the words show, the more is asked."""
    facts, evidence = reading.record.facts, reading.evidence
    one, other = fit(evidence[i], anchors[j], reading.passage), fit(evidence[j], anchors[i], reading.passage)
    mended = len(fits[i].missing + fits[j].missing) - len(one.missing + other.missing)
    nearer = fits[i].distance + fits[j].distance - one.distance - other.distance
    likelier = fits[i].cost + fits[j].cost - one.cost - other.cost
    # A year or a date shows which header is its own, whatever word leads to it.
    evident = sum(evidence[n].header.head in evidence[n].understood for n in (i, j)) == 1
    if mended < 0 or (evident and (mended == 1 or (mended == 0 and nearer < _MARGIN))):
        return False
    if mended == 0 and _is_time_and_place(reading, anchors[i], anchors[j]):
        return False
    if mended:
        return likelier > 0
    # A value that is also a subject stands where its own facts put it, which may be far from its header.
    if facts[i].value == facts[j].subject or facts[j].value == facts[i].subject:
        return likelier > 4 * _MARGIN
    if nearer > _BESIDE and min(one.distance, other.distance) < _BESIDE / 2:
        return likelier > _MARGIN / 3
    return likelier > (_MARGIN if nearer > _BESIDE / 2 else 2 * _MARGIN)


def _is_time_and_place(reading: Reading, *sites: Site) -> bool:
    """Either order is right in "founded in Leeds in 1968"."""
    passage = reading.passage
    first, second = sorted(sites, key=lambda site: site.first)
    years = [site.first == site.last and re.fullmatch(r"[12]\d{3}", passage.words[site.first]) for site in sites]
    between = [passage.word(at) for at in range(first.last, second.first)]
    introduced = passage.word(first.first - 1) == passage.word(second.first - 1) == "in"
    return introduced and any(years) and not all(years) and CONJUNCTIONS.isdisjoint(between)


def _repeats(reading: Reading, fits: dict[int, Fit]) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    subjects = {*subjects_of(record), *(record.facts[i].value for i in record.key)}
    used = {at for found in fits.values() for at in found.tokens}
    stating = {passage.sentence[site.first] for site in reading.sites.values()}
    for site in passage.sites:
        if site in reading.sites.values():
            continue
        for i in (i for i in reading.sites if i not in record.key and record.facts[i].value in site.names):
            again = fit(reading.evidence[i], site, passage)
            fresh = bool(again.tokens) and used.isdisjoint(again.tokens) and not again.missing
            if subjects.isdisjoint(site.names) or fresh or passage.sentence[site.first] not in stating:
                message = f"The text says twice that {label(record.facts[i])} is “{record.facts[i].value}”."
                yield Problem("repeated", message, i, *passage.extent(site.first, site.last))
                break
    for i in reading.statements:
        others = {at for j, found in enumerate(reading.evidence) if j != i for clue in found.clues for at in clue.said}
        said = [clue.said for clue in reading.evidence[i].clues if clue.said]
        first = range(reading.statements[i].first - 2, reading.statements[i].last + 3)
        spare = [[at for at in places if at not in first and at not in others] for places in said]
        if spare and all(spare):
            message = f"The text speaks twice of {label(record.facts[i])}."
            yield Problem("repeated", message, i, *passage.extent(spare[0][0], spare[0][0]))
