"""Whether a text keeps each header's words with their own value.

The checker must accept what people write, so it lets much pass that a small model uses to muddle a row: "falls at a
mass of 5", "a smooth coat length of short". A row's wording is used for a whole table, and is held to more.
"""

from collections import Counter

from d2t.facts import Record
from d2t.wording.align import Reading, read
from d2t.wording.evidence import fit
from d2t.wording.lexicon import Lexicon
from d2t.wording.passage import BREAKS
from d2t.wording.placement import anchors_of
from d2t.wording.sites import Site
from d2t.wording.words import is_content, name_stems, stem, words_of


def is_tight(record: Record, text: str, lexicon: Lexicon) -> bool:
    reading = read(record, text, lexicon)
    return not _echoes(reading) and not any(
        _strays(reading, i, anchor) or _leans(reading, i) for i, anchor in anchors_of(reading).items()
    )


def _echoes(reading: Reading) -> bool:
    """A header's word is said more often than the headers have it."""
    given = Counter(term for evidence in reading.evidence for term in evidence.header.terms)
    spare = name_stems(reading.record.noun)
    return any(len(reading.passage.places.get(term, ())) > count for term, count in given.items() if term not in spare)


def _strays(reading: Reading, i: int, anchor: Site) -> bool:
    """A header's word stands in another clause than its value, and belongs to no other header."""
    passage, evidence = reading.passage, reading.evidence[i]
    breaks = BREAKS.difference(words_of(reading.record.facts[i].relation.replace("_", " ")))
    others = {term for j, other in enumerate(reading.evidence) if j != i for term in other.header.terms}
    said = {at for clue in evidence.clues if clue.term not in others for at in clue.said}
    return any(
        passage.sentence[at] != passage.sentence[anchor.first]
        or any(passage.word(n) in breaks for n in (*range(at, anchor.first), *range(anchor.last, at)))
        for at in said.union(fit(evidence, anchor, passage).tokens)
    )


def _leans(reading: Reading, i: int) -> bool:
    """A value stands as a modifier of another header's noun, or of another value."""
    passage, site = reading.passage, reading.sites.get(i)
    if site is None:
        return False
    if any(other.first == site.last + 1 for j, other in reading.sites.items() if j not in reading.record.key):
        return True
    told = (evidence for j, evidence in enumerate(reading.evidence) if j not in reading.record.key)
    foreign = {term for evidence in told for term in evidence.header.terms} - reading.evidence[i].header.stems
    at = site.last + 1
    while (word := passage.word(at)) and is_content(word) and not word.endswith(("ing", "ed")):
        if stem(word) in foreign:
            return True
        at += 1
    return False
