"""Words that the data gives no ground for: claims, genders, stray units and garbled wording."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from d2t.facts import Record
from d2t.results import Problem
from d2t.wording.align import Reading
from d2t.wording.evidence import Fit
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import given_stems, label
from d2t.wording.meanings import NEUTRAL, QUALIFIERS
from d2t.wording.passage import Passage
from d2t.wording.terms import Header, header_of
from d2t.wording.vocabulary import ARTICLES, BE, CONJUNCTIONS, CURRENCIES, FEMALE, HAVE, MALE, RELATIVES, UNITS
from d2t.wording.words import is_content, is_number, name_stems, stem, words_of

_GENDER_HEADERS = frozenset(map(stem, ("gender", "sex", "pronoun", "title", "salutation")))
_SET_PHRASES = {("the", "year"), ("in", "total"), ("total", "of"), ("home", "to"), ("in", "turn")}
_GENDERS = (
    (MALE, frozenset(("m", "male", "man", "men", "boy", "he", "mr"))),
    (FEMALE, frozenset(("f", "w", "female", "woman", "women", "girl", "she", "mrs", "ms", "miss"))),
)


def claim_problems(reading: Reading, fits: dict[int, Fit], lexicon: Lexicon, pronoun: str) -> Iterator[Problem]:
    yield from _unfounded(reading, fits, lexicon)
    yield from _idle_clauses(reading, fits)
    yield from _genders(reading, pronoun)
    yield from _stray_units(reading)
    yield from _bounds(reading, fits)
    yield from _garbled(reading)


@lru_cache(maxsize=16384)
def _companions(header: Header, lexicon: Lexicon) -> frozenset[str]:
    keys = [header.key, *(f"*{term}" for term in header.terms)]
    return frozenset().union(*(lexicon.companions.get(key, ()) for key in keys))


def _unfounded(reading: Reading, fits: dict[int, Fit], lexicon: Lexicon) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    given = given_stems(record)
    companions = [_companions(evidence.header, lexicon) for evidence in reading.evidence]
    used = {at for found in fits.values() for at in found.tokens}
    used |= {at for found in reading.statements.values() for at in found.core + found.negators}
    evidence = {at for found in reading.evidence for clue in found.clues for at in (*clue.said, *clue.cued)}
    for found, places in passage.places.items():
        for at in places:
            if at in used or not is_content(passage.words[at]) or _is_harmless(at, passage):
                continue
            if found in QUALIFIERS and found in given and not _qualifies(found, at, reading):
                message = f"“{passage.written(at, at)}” belongs to another fact than this one."
            elif at in evidence or found in given or found in NEUTRAL or any(found in words for words in companions):
                continue
            else:
                message = f"Nothing in the data supports “{passage.written(at, at)}”."
            yield Problem("invented", message, None, *passage.extent(at, at))


def _idle_clauses(reading: Reading, fits: dict[int, Fit]) -> Iterator[Problem]:
    """A clause of its own that names nothing and states no fact, however harmless its words: "It is for sale"."""
    passage = reading.passage
    used = {at for found in fits.values() for at in found.tokens}
    used.update(at for found in reading.statements.values() for at in found.core)
    count = len(passage.words)
    starts = [at for at in range(count) if passage.word(at - 1) in CONJUNCTIONS or passage.opens_sentence(at)]
    for first, stop in pairwise([*starts, count]):
        words = [passage.word(at) for at in range(first, stop)]
        content = [at for at in range(first, stop) if is_content(passage.words[at])]
        ends = stop == count or passage.sentence[stop] != passage.sentence[first]
        if ends and content and all(words) and BE.union(HAVE).intersection(words[:2]) and used.isdisjoint(content):
            message = f"Nothing in the data supports “{passage.written(content[0], content[-1])}”."
            yield Problem("invented", message, None, *passage.extent(content[0], content[-1]))


def _is_harmless(at: int, passage: Passage) -> bool:
    """Set phrases that count and measure nothing: "one of", "the year 1968", "a total of"."""
    before, word, after = passage.word(at - 1), passage.written(at, at).lower(), passage.word(at + 1)
    return word in ("one", "another") or not _SET_PHRASES.isdisjoint(((before, word), (word, after)))


def _qualifies(term: str, at: int, reading: Reading) -> bool:
    """Whether a qualifier that no fact needs is still harmless: part of a name, or nearest to a fact that has it."""
    record, passage = reading.record, reading.passage
    names = [record.noun, record.section, *(name for fact in record.facts for name in (fact.subject, fact.value))]
    if any(term in name_stems(name) for name in names) or any(
        term in reading.evidence[k].header.stems for k in record.key
    ):
        return True
    told = [i for i in reading.sites if i not in record.key]
    nearest = min(told, key=lambda i: passage.distance(reading.sites[i], at), default=None)
    return nearest is None or term in reading.evidence[nearest].header.stems


def _genders(reading: Reading, pronoun: str) -> Iterator[Problem]:
    passage = reading.passage
    for pronouns, markers in _GENDERS:
        places = sorted(at for word in pronouns for at in passage.places.get(word, ()))
        if places and pronoun not in pronouns and not _gives_gender(reading.record, markers):
            for at in places:
                message = f"“{passage.written(at, at)}” gives a gender that the data does not."
                yield Problem("invented", message, None, *passage.extent(at, at))


def _gives_gender(record: Record, markers: frozenset[str]) -> bool:
    return any(
        _GENDER_HEADERS.intersection(header_of(fact.relation).terms) and markers.intersection(words_of(fact.value)[:1])
        for fact in record.facts
    )


def _stray_units(reading: Reading) -> Iterator[Problem]:
    """A unit that the record has, but on another fact's number, or without the "per" of its header."""
    record, passage = reading.record, reading.passage
    for i, site in reading.sites.items():
        if i in record.key or not is_number(passage.words[site.last]):
            continue
        sharing = [j for j, other in reading.sites.items() if other == site]
        own = frozenset().union(*(reading.evidence[j].header.stems for j in sharing))
        own -= {reading.evidence[i].header.rate}
        before, after = site.first - 1, site.last + 1 + (passage.word(site.last + 1) == "-")
        for at in (before, after) if not passage.word(before).isalpha() else (after,):
            if passage.word(at) in UNITS and stem(passage.word(at)) not in own:
                message = f"The data does not give {label(record.facts[i])} in “{passage.written(at, at)}”."
                yield Problem("invented", message, i, *passage.extent(at, at))


def _bounds(reading: Reading, fits: dict[int, Fit]) -> Iterator[Problem]:
    """Words that make a limit of an exact number."""
    passage = reading.passage
    for i, site in reading.sites.items():
        last = site.first - 1 - (passage.word(site.first - 1) in CURRENCIES)
        first = last - (passage.word(last - 1) == "up" and passage.word(last) == "to")
        amount = any(map(is_number, passage.words[site.first : site.first + 2])) and site.last - site.first < 2
        if i in fits and amount and passage.word(first) in ("up", "under") and first not in fits[i].tokens:
            message = f"“{passage.written(first, last)}” makes a limit of {label(reading.record.facts[i])}."
            yield Problem("invented", message, i, *passage.extent(first, last))


def _garbled(reading: Reading) -> Iterator[Problem]:
    passage = reading.passage
    words, free = passage.words, passage.free
    for at, word in enumerate(words[:-1]):
        following = words[at + 1]
        if word == following and (free[at] or free[at + 1]) and word.isalpha() and _is_doubled(at, reading):
            yield _garble(at, at + 1, "repeats a word", passage)
        elif words[at : at + 2] == words[at + 2 : at + 4] and all(free[at : at + 4]) and word.isalpha():
            yield _garble(at, at + 3, "repeats its words", passage)
        elif free[at] and free[at + 1] and _dangles(at, passage):
            yield _garble(at, at + 1, "breaks off", passage)


def _is_doubled(at: int, reading: Reading) -> bool:
    """Next to a value, "the Premier League league" is clumsy but true; "the The Mill" and "5 kg kg" are faults."""
    free, word = reading.passage.free, reading.passage.words[at]
    return (free[at] and free[at + 1]) or word in UNITS or word in ARTICLES


def _dangles(at: int, passage: Passage) -> bool:
    word, following = passage.words[at], passage.words[at + 1]
    ends = following in CONJUNCTIONS or following in (".", ",", ";")
    if word in ARTICLES and passage.written(at, at) != "A":
        return (ends and passage.text[passage.tokens[at].start - 1] == " ") or following in ARTICLES | BE | {"of"}
    stranded = word == "of" and not RELATIVES.isdisjoint(passage.words[:at])
    return (word in ("and", "of") or word in BE) and following == "." and not stranded


def _garble(first: int, last: int, fault: str, passage: Passage) -> Problem:
    return Problem("repeated", f"“{passage.written(first, last)}” {fault}.", None, *passage.extent(first, last))
