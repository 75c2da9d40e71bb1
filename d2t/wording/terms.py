"""A header's meaning-bearing words, and where a text says them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from d2t.wording.headers import header_words
from d2t.wording.meanings import ALLOWED, DROPPABLE, LIGHT, RATES, SYNONYMS
from d2t.wording.passage import Passage
from d2t.wording.vocabulary import PREPOSITIONS, ROLES, SOFT_MARKS, UNITS
from d2t.wording.words import is_content, stem, words_of

_SHORTEST_PART = 3


@dataclass(frozen=True, slots=True)
class Header:
    """`terms` are the stems of `words`, and `head` is the one that says what the value is: the place of "birth place".

    `stems` are all that the header gives a text leave to use. Where it offers `choices`, as `Role/Credit` does,
    the terms of one are enough. A header that `counts` begins "number of", which is not among its terms.
    """

    words: tuple[str, ...]
    terms: tuple[str, ...]
    head: str
    prepositions: tuple[str, ...]
    stems: frozenset[str]
    choices: tuple[frozenset[str], ...]
    counts: bool
    role: str  # the "to" of `valid_to`
    rate: str  # the "hour" of `pay/hour`

    @property
    def key(self) -> str:
        return " ".join(self.terms + self.prepositions[-1:])


@lru_cache(maxsize=16384)
def header_of(relation: str) -> Header:
    spoken = [word for word in words_of(header_words(relation)) if word not in SOFT_MARKS]
    counts = spoken[:2] == ["number", "of"] and any(map(is_content, spoken[2:]))
    kept = spoken[2:] if counts else spoken
    if kept[-2:] == ["y", "n"]:
        kept = kept[:-2]
    # A header such as `From` has only a function word to offer.
    words = {stem(word): word for word in [word for word in kept if is_content(word)] or kept}
    stop = next((n for n, word in enumerate(kept) if n and word in PREPOSITIONS), len(kept))
    heads = [stem(word) for word in kept[:stop] if stem(word) in words and word.isalpha() and word not in UNITS]
    stems = {stem(word) for word in (*words_of(relation), *spoken)} | {stem(a + b) for a, b in pairwise(spoken)}
    stems = stems.union(*(ALLOWED.get(term, ()) for term in stems))
    stems = stems.union(*(option for term in words for option in SYNONYMS.get(term, ())))
    prepositions = tuple(word for word in kept if word in PREPOSITIONS)
    head = heads[-1] if heads else next(iter(words), "")
    role = kept[-1] if kept and kept[-1] in ROLES else ""
    rate = next((stem(b) for a, b in pairwise(words_of(header_words(relation))) if a in ("/", "per")), "")
    details = (prepositions, frozenset(stems), _choices(relation), counts, role, rate)
    return Header(tuple(words.values()), tuple(words), head, *details)


def _choices(relation: str) -> tuple[frozenset[str], ...]:
    parts = [[stem(w) for w in words_of(part) if is_content(w)] for part in re.split("/| or ", header_words(relation))]
    if len(parts) < 2 or not all(parts) or any(part[0] in UNITS or part[0] in RATES for part in parts[1:]):
        return ()
    return tuple(map(frozenset, parts))


def find_terms(header: Header, passage: Passage) -> list[list[int]]:
    """For each of a header's terms, the free tokens that say it: by its stem, by a synonym or in a compound."""
    places = passage.places
    found = []
    for word, term in zip(header.words, header.terms, strict=True):
        here = list(places.get(term, ()))
        for option in SYNONYMS.get(term, ()):
            if all(part in places for part in option):
                here += [at for part in option for at in places[part]]
        found.append(here or [at for parts in _compounds(word) for at in _find_parts(parts, passage)])
    for n, pair in enumerate(pairwise(header.words)):
        joined = places.get(stem("".join(pair)), [])
        found[n] += joined
        found[n + 1] += joined
    return found


@lru_cache(maxsize=16384)
def _compounds(word: str) -> tuple[tuple[str, str], ...]:
    """The ways to read a header such as `homecity` as two words."""
    cuts = range(2, len(word) - 1) if word.isalpha() else ()
    return tuple((stem(word[:cut]), stem(word[cut:])) for cut in cuts)


def _find_parts(parts: tuple[str, str], passage: Passage) -> list[int]:
    first, second = (passage.places.get(part, []) for part in parts)
    if first and second:
        return [at for one in first for other in second if abs(one - other) <= 2 for at in (one, other)]
    return first if len(parts[0]) >= _SHORTEST_PART and (parts[1] in DROPPABLE or parts[1] in LIGHT) else []
