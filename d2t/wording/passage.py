"""A text taken apart against a record: its tokens, its sites, its sentences and how far apart things are."""

import re
from dataclasses import dataclass
from itertools import accumulate

from d2t.facts import Record
from d2t.wording.sites import Site, find_sites, subjects_of
from d2t.wording.vocabulary import CONJUNCTIONS, DOTTED, RELATIVES
from d2t.wording.words import Token, is_content, is_number, stem, tokenize

BREAKS = CONJUNCTIONS | RELATIVES | frozenset(",;")
SENTENCE_GAP = 30.0


@dataclass(frozen=True, slots=True)
class Passage:
    """`words`, `sentence` and `free` run parallel to `tokens`. A token is free if it lies in no site.

    `places` gives, for each stem, the free tokens that have it. `reach` is a running total of how much each token
    separates what stands on its two sides: a comma or another value much, "of" or the subject's name little.
    """

    text: str
    tokens: list[Token]
    words: list[str]
    sites: list[Site]
    free: list[bool]
    sentence: list[int]
    places: dict[str, list[int]]
    reach: list[float]

    def word(self, at: int) -> str:
        """The free token at this place, or nothing."""
        return self.words[at] if 0 <= at < len(self.words) and self.free[at] else ""

    def extent(self, first: int, last: int) -> tuple[int, int]:
        return self.tokens[first].start, self.tokens[last].end

    def written(self, first: int, last: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[last].end]

    def distance(self, site: Site, at: int) -> float:
        if at < site.first:
            return self.reach[site.first] - self.reach[at + 1]
        return max(self.reach[at] - self.reach[site.last + 1], 0.0)

    def opens_sentence(self, at: int) -> bool:
        while at and self.word(at - 1) in ('"', "(", "'"):
            at -= 1
        return at == 0 or self.sentence[at - 1] != self.sentence[at]


def read_passage(record: Record, text: str) -> Passage:
    tokens = tokenize(text)
    words = [token.word for token in tokens]
    sites = find_sites(record, text, tokens)
    subjects = {*subjects_of(record), *(record.facts[i].value for i in record.key)}
    free = [True] * len(tokens)
    weights = [_weight(word) for word in words]
    for site in sites:
        for at in range(site.first, site.last + 1):
            free[at], weights[at] = False, 0.0
        weights[site.first] = 0.5 if subjects.intersection(site.names) else 2.0
    lasts = {site.last for site in sites}
    ends = [(free[at] or at in lasts) and _ends_sentence(at, text, tokens, free) for at in range(len(tokens))]
    places: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        if free[at]:
            places.setdefault(stem(word), []).append(at)
    reach = [0.0, *accumulate(weight + SENTENCE_GAP * end for weight, end in zip(weights, ends, strict=True))]
    return Passage(text, tokens, words, sites, free, [0, *accumulate(map(int, ends))][:-1], places, reach)


def _weight(word: str) -> float:
    if word in BREAKS:
        return 2.5 if word in CONJUNCTIONS or word == ";" else 1.5
    return 1.0 if word == "with" else 0.5 if is_content(word) else 0.2


def _ends_sentence(at: int, text: str, tokens: list[Token], free: list[bool]) -> bool:
    if tokens[at].word not in (".", "!", "?") or at + 1 == len(tokens):
        return False
    following = tokens[at + 1]
    if not free[at]:
        return free[at + 1] and text[following.start].isupper()
    if re.match(r'[?!]["”)]* +[a-z]|\.\)? +(?:of |%)|\.\)?,', text[tokens[at].start : tokens[at].start + 8]):
        return False
    before = tokens[at - 1].word if at and free[at - 1] else ""
    if before and at > 1 and tokens[at - 2].word == "(":
        return False
    if before in DOTTED or (len(before) == 1 and before.isalpha()):
        return free[at + 1] and len(following.word) > 1 and text[following.start].isupper()
    return following.start > tokens[at].end or not is_number(following.word)
