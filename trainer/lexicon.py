"""Derives the checker's lexicon from pairs of data and faithful text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import sqrt

from d2t.facts import Record
from d2t.wording.align import Reading, read
from d2t.wording.direction import USUAL_SHARE, wording_of
from d2t.wording.evidence import ANY_LEAD, fit, lead_of, term_keys, understood_terms
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import given_stems, literal_problems
from d2t.wording.meanings import GENDERED, NEUTRAL, QUALIFIERS
from d2t.wording.placement import anchors_of
from d2t.wording.sites import Site
from d2t.wording.terms import Header
from d2t.wording.tightness import reworded
from d2t.wording.vocabulary import ROLES, UNITS
from d2t.wording.words import is_content, stem

_NO_LEXICON = Lexicon()
_UNLEARNABLE = "?"
# The least share of a header's, or a word's, uses in which something must occur to be learnt.
_COMPANION, _QUALIFIER, _CUE, _BARE, _BARE_MODIFIER, _LEAD = 0.012, 0.08, 0.03, 0.04, 0.7, 0.03
# How many headers must have a modifier before it may be dropped from one never seen.
_WITNESSES = 4
_PRIOR_WEIGHT = 2.0

Shares = dict[str, dict[str, float]]


@dataclass(frozen=True, slots=True)
class _Use:
    """One statement of one fact: the header's terms that it leaves unsaid, its lead, and its other words."""

    header: Header
    unsaid: tuple[str, ...]
    lead: str
    words: frozenset[str]


def derive_lexicon(pairs: Iterable[tuple[Record, str]]) -> Lexicon:
    """Learns from the pairs that pass the literal check, and ignores the rest."""
    faithful = []
    uses: Counter[_Use] = Counter()
    forms: dict[str, frozenset[str]] = defaultdict(frozenset)
    for record, text in pairs:
        reading = read(record, text, _NO_LEXICON)
        if not any(literal_problems(reading)):
            faithful.append((record, text))
            uses.update(_uses(reading))
            for word, form in reworded(reading):
                forms[word] |= {form}
    companions = _shares((use, count, _header_keys(use.header), use.words) for use, count in uses.items())
    cues = _cues(uses, companions)
    lexicon = Lexicon(_companions(companions), cues, _bare(uses, cues), _leads(uses), forms=dict(forms))
    return replace(lexicon, directions=_directions(faithful, lexicon))


def _uses(reading: Reading) -> Iterator[_Use]:
    """Shares out a text's unexplained words among its facts: each goes to the nearest in its sentence."""
    record, passage = reading.record, reading.passage
    anchors = anchors_of(reading)
    said = {at for evidence in reading.evidence for clue in evidence.clues for at in clue.said}
    given = given_stems(record)
    words: dict[Site, set[str]] = {anchor: set() for anchor in anchors.values()}
    for at, word in enumerate(passage.words):
        if passage.free[at] and at not in said and is_content(word) and stem(word) not in given:
            nearby = [anchor for anchor in words if passage.sentence[anchor.first] == passage.sentence[at]]
            if nearby:
                # A verb belongs to the value after it more often than to the one before.
                nearest = min(nearby, key=lambda site: passage.distance(site, at) + 0.5 * (site.last < at))
                words[nearest].add(stem(word) if _is_learnable(word) else _UNLEARNABLE)
    for i, anchor in anchors.items():
        evidence, understood = reading.evidence[i], understood_terms(record, i)
        sentence = passage.sentence[anchor.first]
        unsaid = tuple(
            clue.term
            for clue in evidence.clues
            if clue.term not in understood and all(passage.sentence[at] != sentence for at in clue.said)
        )
        yield _Use(evidence.header, unsaid, lead_of(anchor, evidence.header, passage), frozenset(words[anchor]))


def _is_learnable(word: str) -> bool:
    return word.isalpha() and word not in UNITS and stem(word) not in GENDERED


def _header_keys(header: Header) -> list[str]:
    return [header.key, *(f"*{term}" for term in header.terms)]


def _shares(rows: Iterable[tuple[_Use, int, Iterable[str], Iterable[str]]]) -> Shares:
    """For each key, the share of its uses that have each item.

    Headers count by the square root of their uses, so that one frequent header does not speak for all with its word.
    """
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    counts: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for use, count, keys, items in rows:
        for key in keys:
            totals[key][use.header.key] += count
            for item in items:
                counts[key][use.header.key, item] += count
    shares: Shares = {}
    for key, headers in totals.items():
        whole = sum(map(sqrt, headers.values()))
        shares[key] = defaultdict(float)
        for (header, item), count in counts[key].items():
            shares[key][item] += count / sqrt(headers[header]) / whole
    return shares


def _frequent(shares: Shares, least: float) -> dict[str, frozenset[str]]:
    kept = {key: frozenset(item for item, share in items.items() if share >= least) for key, items in shares.items()}
    return {key: items - {_UNLEARNABLE} for key, items in kept.items() if items - {_UNLEARNABLE}}


def _companions(shares: Shares) -> dict[str, frozenset[str]]:
    """A qualifier changes a fact, so it may go only with a whole header that it is usual for: "first" with a debut."""
    usual = _frequent(shares, _QUALIFIER)
    return {
        key: words - (QUALIFIERS if key.startswith("*") else QUALIFIERS - usual.get(key, frozenset()))
        for key, words in _frequent(shares, _COMPANION).items()
    }


def _cues(uses: Counter[_Use], companions: Shares) -> dict[str, frozenset[str]]:
    """The words that turn up when a term is left unsaid, unless they go better with another of the header's terms."""

    def stands_for(word: str, term: str, header: Header) -> bool:
        best = max(companions[f"*{other}"].get(word, 0.0) for other in header.terms)
        return companions[f"*{term}"].get(word, 0.0) >= best / 2 and not (term in QUALIFIERS and word in NEUTRAL)

    rows = []
    for use, count in uses.items():
        for term in use.header.terms:
            keys = term_keys(use.header, term)
            words = [word for word in use.words if term in use.unsaid and stands_for(word, term, use.header)]
            rows.append((use, count, keys, words))
            if words and use.lead in ROLES:
                rows.append((use, count, (f"{keys[0]}>{use.lead}", f"{keys[1]}>{use.lead}"), words))
    cues = _frequent(_shares(rows), _CUE)
    kept = {key: words & cues.get(re.sub(r">[a-z]+$", "", key), frozenset()) for key, words in cues.items()}
    return {key: words for key, words in kept.items() if words}


def _bare(uses: Counter[_Use], cues: Mapping[str, frozenset[str]]) -> dict[str, frozenset[str]]:
    """The leads after which texts leave a term unsaid with nothing in its place. Units and qualifiers have none."""
    rows = []
    modifiers: dict[str, set[str]] = defaultdict(set)
    for use, count in uses.items():
        for term in use.header.terms:
            keys = term_keys(use.header, term)
            for key in keys if term != use.header.head else ():
                modifiers[key].add(use.header.key)
            cued = any(word in cues.get(key, ()) for key in keys for word in use.words - NEUTRAL)
            cued = cued or (
                term == use.header.head and len(use.unsaid) == len(use.header.terms) and bool(use.words - NEUTRAL)
            )
            dropped = term in use.unsaid and not cued and term not in QUALIFIERS and term not in UNITS.values()
            rows.append((use, count, keys, (use.lead, ANY_LEAD) if dropped else ()))
    bare = {}
    for key, leads in _shares(rows).items():
        if key in modifiers:
            general = key.startswith("*")
            often = leads.get(ANY_LEAD, 0.0) >= (_BARE_MODIFIER if general else 2 * _BARE)
            kept = {ANY_LEAD} if often and (not general or len(modifiers[key]) >= _WITNESSES) else set()
        else:
            least = _BARE if key.startswith("*") else _BARE / 2
            kept = {lead for lead, share in leads.items() if share >= least} - {ANY_LEAD, "w"}
        if kept:
            bare[key] = frozenset(kept)
    return bare


def _leads(uses: Counter[_Use]) -> Shares:
    seen: Counter[str] = Counter()
    for use, count in uses.items():
        seen[use.header.key] += count
    shares = _shares((use, count, (use.header.key, f"*{use.header.head}"), (use.lead,)) for use, count in uses.items())
    return {
        key: {lead: round(share, 2) for lead, share in leads.items() if share >= _LEAD}
        for key, leads in shares.items()
        if key.startswith("*") or seen[key] >= 30
    }


def _directions(pairs: list[tuple[Record, str]], lexicon: Lexicon) -> dict[str, float]:
    """How often each pattern has the subject first, smoothed towards the next more general pattern."""
    counts: Counter[tuple[tuple[str, ...], bool]] = Counter()
    for record, text in pairs:
        reading = read(record, text, lexicon)
        for i, anchor in anchors_of(reading).items():
            tokens = fit(reading.evidence[i], anchor, reading.passage).tokens
            if i in reading.sites and (found := wording_of(reading, i, anchor, tokens)):
                counts[tuple(found[1]), found[0]] += 1
    forwards: dict[str, float] = defaultdict(float)
    totals: dict[str, float] = defaultdict(float)
    for (patterns, subject_first), count in counts.items():
        for level, pattern in enumerate(patterns):
            weight = sqrt(count) if level else count
            totals[pattern] += weight
            forwards[pattern] += weight * subject_first
    directions = {}
    for patterns, _ in counts:
        share = USUAL_SHARE
        for pattern in reversed(patterns):
            refined = (forwards[pattern] + _PRIOR_WEIGHT * share) / (totals[pattern] + _PRIOR_WEIGHT)
            if abs(refined - share) > 0.08:
                share = directions[pattern] = round(refined, 2)
    return directions
