"""How well a place in a text suits a header: is each of its words said nearby, or rightly left unsaid?"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import log

from d2t.facts import Record
from d2t.wording.lexicon import Lexicon
from d2t.wording.meanings import DROPPABLE, LIGHT, NEUTRAL, QUALIFIERS
from d2t.wording.passage import BREAKS, Passage
from d2t.wording.sites import Site
from d2t.wording.terms import Header, find_terms, header_of
from d2t.wording.vocabulary import BE, HAVE, MONTHS, ROLES, UNITS
from d2t.wording.words import is_content, name_stems, stem

ANY_LEAD = "*"

# Costs are in the units of `Passage.reach`, where crossing one other value counts 2.
_CUE = 0.5
_UNSAID = 3.0
_MISSING = 10.0
_RARE_LEAD = 0.02
_SHORT_FORM = 4
_MONTH = rf"\b(?:{'|'.join(month[:3] for month in MONTHS)})[a-z]*\b"
_DATE = rf"\d{{1,4}}[-/.]\d\d?[-/.]\d|{_MONTH}.*\d|\d.*{_MONTH}"
# Values that show by their form what they are.
_FORMS = (
    (re.compile(rf"^(?:1[5-9]|20)\d\d$|{_DATE}", re.IGNORECASE), name_stems("year date")),
    (re.compile(_MONTH, re.IGNORECASE), name_stems("month")),
    (re.compile(rf"(?:mon|tues|wednes|thurs|fri|satur|sun)day|{_DATE}", re.IGNORECASE), name_stems("day weekday")),
    (re.compile(r"\d:\d\d"), name_stems("time")),
)
_SAME_LEAD = {"an": "a", "within": "in", "inside": "in"}
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Clue:
    """Where a text says one term of a header, where it has a cue for it, and after which leads it may go unsaid."""

    word: str
    term: str
    said: list[int]
    cued: dict[int, frozenset[str]]  # each with the roles that it may have
    bare: frozenset[str]


@dataclass(frozen=True, slots=True)
class Evidence:
    header: Header
    clues: tuple[Clue, ...]
    leads: Mapping[str, float]
    understood: frozenset[str]


@dataclass(frozen=True, slots=True)
class Fit:
    """How well a site suits a header, the tokens that speak for it, and the header's words that are lacking.

    `distance` rests on words alone; `cost` adds how unusual the word before the site is for this header.
    """

    distance: float
    cost: float
    tokens: tuple[int, ...]
    missing: tuple[str, ...]


def term_keys(header: Header, term: str) -> tuple[str, str]:
    """A term's keys in the lexicon: within this very header, and as the head or a modifier of any."""
    return f"{header.key}|{term}", f"*{term}" if term == header.head else f"*{term}-"


def gather(record: Record, i: int, passage: Passage, lexicon: Lexicon) -> Evidence:
    """All that a text offers, anywhere, for one fact's header."""
    header = header_of(record.facts[i].relation)
    understood = understood_terms(record, i)
    spoken_for = {term for fact in record.facts for term in header_of(fact.relation).stems} - NEUTRAL
    clues = []
    for word, term, said in zip(header.words, header.terms, find_terms(header, passage), strict=True):
        cues, bare = _learnt(header, term, lexicon)
        heard = cues.keys() & passage.places.keys() - spoken_for
        cued = {at: cues[cue] for cue in heard for at in passage.places[cue]}
        if not said and word.isalpha() and word not in UNITS:
            cued |= dict.fromkeys(_written_out(word, passage, lexicon), ROLES)
        clues.append(Clue(word, term, said, cued, bare | {ANY_LEAD} if term in understood else bare))
    leads = lexicon.leads.get(header.key) or lexicon.leads.get(f"*{header.head}", {})
    return Evidence(header, tuple(clues), leads, understood)


def understood_terms(record: Record, i: int) -> frozenset[str]:
    """The terms that go without saying, as the subject or the value says them: "order" in an order's `order_date`."""
    fact = record.facts[i]
    header = header_of(fact.relation)
    about = name_stems(fact.subject) | name_stems(record.noun) | name_stems(record.section)
    about = about.union(*(header_of(record.facts[k].relation).terms for k in record.key))
    return ((about - QUALIFIERS - {header.head}) | _shown_by(fact.value)).intersection(header.terms)


@lru_cache(maxsize=16384)
def _shown_by(value: str) -> frozenset[str]:
    forms = (terms for pattern, terms in _FORMS if len(value) < 40 and pattern.search(value))
    return name_stems(value).union(*forms)


@lru_cache(maxsize=16384)
def _learnt(header: Header, term: str, lexicon: Lexicon) -> tuple[dict[str, frozenset[str]], frozenset[str]]:
    """A term's cues, each with the roles that it is used in, and the leads after which the term may go unsaid."""
    keys = term_keys(header, term)
    cues = {
        cue: frozenset(r for r in ROLES for key in keys if cue in lexicon.cues.get(f"{key}>{r}", _NONE)) or ROLES
        for cue in _NONE.union(*(lexicon.cues.get(key, _NONE) for key in keys))
    }
    bare = _NONE.union(*(lexicon.bare.get(key, _NONE) for key in keys))
    if term == header.head:
        return cues, bare | DROPPABLE.get(term, _NONE)
    return cues, bare | {ANY_LEAD} if "=" in DROPPABLE.get(term, _NONE) else bare


def _written_out(word: str, passage: Passage, lexicon: Lexicon) -> list[int]:
    """The words that a short form may stand for: "attendance" for `att`, "retention time" for `rt`."""

    def is_known(other: str) -> bool:
        return f"*{stem(other)}" in lexicon.leads or f"*{stem(other)}" in lexicon.companions

    if not 1 < len(word) <= (_SHORT_FORM if is_known(word) else 2 * _SHORT_FORM):
        return []
    content = [(at, other) for at, other in enumerate(passage.words) if passage.free[at] and is_content(other)]
    longer = [(at, other) for at, other in content if len(other) > len(word) + 2 > 4 and other.startswith(word)]
    start = -1 if is_known(word) else "".join(other[0] for _, other in content).find(word)
    initials = [at for at, _ in content[start : start + len(word)]] if start >= 0 else []
    # A model will make up an ending ("extoral" for `ext`), so the long form must be a word of some header.
    found = [at for at, other in longer if is_known(other)]
    return found + (initials if initials and initials[-1] - initials[0] <= len(word) else [])


def lead_of(site: Site, header: Header, passage: Passage) -> str:
    """What stands before a site: a function word or mark, "=" for a word of the header, "w" for another word,
    "v" for another value, or "^" for nothing."""
    at = site.first - 1
    while passage.word(at) in ("the", '"', "'") or (passage.word(at) in UNITS and not passage.word(at).isalpha()):
        at -= 1
    if at < 0 or passage.sentence[at] != passage.sentence[site.first]:
        return "^"
    word = passage.word(at)
    if word and stem(word) in header.stems and is_content(word):
        return "="
    if not word or is_content(word):
        return "a" if _in_noun_phrase(at, passage) else "w" if word else "v"
    if word in BE:
        return "w" if _follows_noun(at, passage) else "is"
    return "has" if word in HAVE else _SAME_LEAD.get(word, word)


def _in_noun_phrase(at: int, passage: Passage) -> bool:
    """Whether only modifiers lead back to "a", as in "a cheap, family-friendly pub"."""
    while at > 0 and (not passage.free[at] or is_content(passage.words[at]) or passage.words[at] in ("-", "non")):
        if passage.word(at).endswith("ing") and passage.word(at - 1) != "-":
            return False
        at -= 1
    return passage.word(at) in ("a", "an")


def _follows_noun(at: int, passage: Passage) -> bool:
    """Whether a form of "be" has a noun as its subject, as in "its owner is" and "the owner of X is"."""
    at -= 1
    while at >= 0 and not passage.free[at]:
        at -= 1
    return passage.word(at) == "of" or (
        bool(passage.word(at)) and is_content(passage.word(at)) and passage.free[at + 1]
    )


def _distance(site: Site, at: int, passage: Passage) -> float:
    """In "the width of ... is 5" the header is next to its value, however much comes between."""
    distance = passage.distance(site, at)
    if distance > 1 and at < site.first and passage.word(site.first - 1) in BE:
        between = [passage.word(n) for n in range(at + 1, site.first - 1)]
        if "of" in between[:3] and between[between.index("of") + 1 :][:1] == ["the"] and BREAKS.isdisjoint(between):
            return 1.0
    return distance


def fit(evidence: Evidence, site: Site, passage: Passage) -> Fit:
    header, sentence = evidence.header, passage.sentence[site.first]
    lead = lead_of(site, header, passage)
    costs: dict[str, float] = {}
    tokens, missing = [], []
    for clue in evidence.clues:
        options = [(_distance(site, at, passage), at) for at in clue.said if passage.sentence[at] == sentence]
        cued = (at for at, roles in clue.cued.items() if lead in roles or lead not in ROLES)
        options += [(passage.distance(site, at) + _CUE, at) for at in cued if passage.sentence[at] == sentence]
        cost, at = min(options, default=(_MISSING, -1))
        may_lack = lead in clue.bare or ANY_LEAD in clue.bare
        costs[clue.term] = min(cost, _UNSAID if may_lack else _MISSING)
        if options and (cost < 2 * _UNSAID or not may_lack):
            tokens.append(at)
        elif not may_lack:
            missing.append(clue)
    if missing and tokens:
        lacking = {clue.term for clue in missing} - LIGHT
        needed = next((choice for choice in header.choices if lacking.isdisjoint(choice)), lacking)
        costs |= {clue.term: _UNSAID for clue in missing if clue.term not in needed & lacking}
        missing = [clue for clue in missing if clue.term in needed & lacking]
    if not tokens and not missing and all(ANY_LEAD in clue.bare for clue in evidence.clues) and not evidence.understood:
        missing = list(evidence.clues)
    distance = sum(costs.values()) / max(len(costs), 1) - (lead in header.prepositions)
    labelled = any(site.last + 1 in clue.said for clue in evidence.clues)
    surprise = -log(evidence.leads.get(lead, _RARE_LEAD)) / 2 if evidence.leads and not labelled else 0.5
    lacking_words = (*_misread(header, site, lead, passage), *(clue.word for clue in missing))
    return Fit(distance, distance + surprise, tuple(tokens), lacking_words)


def _misread(header: Header, site: Site, lead: str, passage: Passage) -> tuple[str, ...]:
    """A header's small word that the text contradicts: "room 12" is no number of rooms, "valid for" no `valid_to`."""
    if header.counts and lead == "=" and passage.word(site.first - 1) + "s" in header.words:
        return ("number",)
    follows = lead in ROLES and header.terms[-1:] == (stem(passage.word(site.first - 2) or "."),)
    return (header.role,) if follows and header.role not in ("", lead) else ()
