"""Whether a text keeps each header's words with their own value.

The checker must accept what people write, so it lets much pass that a small model uses to muddle a row: "falls at a
mass of 5", "a smooth coat length of short". A row's wording is used for a whole table, and is held to more.
"""

from collections import Counter
from collections.abc import Iterator

from d2t.facts import Record
from d2t.wording.align import Reading, read
from d2t.wording.evidence import fit
from d2t.wording.headers import header_words
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import given_stems
from d2t.wording.meanings import DROPPABLE, LIGHT
from d2t.wording.passage import BREAKS
from d2t.wording.placement import anchors_of
from d2t.wording.sites import Site
from d2t.wording.terms import header_of
from d2t.wording.vocabulary import BE, PREPOSITIONS, PRONOUNS, UNITS
from d2t.wording.words import is_content, name_stems, stem, words_of

# Verbs that the checker lets link any subject to any value, and that mislead where they do not fit.
_LINKING = """score count cover run fall carry reach take offer stand earn spend gain draw see handle follow bring
    require serve support measure record comprise occur contain hold make provide receive use go feature get rank
    lie belong date concern work"""
_PAST = {"run": "ran", "fall": "fell", "take": "took", "stand": "stood", "spend": "spent", "draw": "drew", "see": "saw",
         "bring": "brought", "hold": "held", "make": "made", "go": "went", "get": "got"}  # fmt: skip

_SUBJECT_OR_BE = BE | PRONOUNS | {"his", "her"}


def unfit_verbs(record: Record, lexicon: Lexicon) -> set[str]:
    """The linking verbs, in all forms, that no header has and training never used for one: "scores 270 calories"."""
    headers = (header_of(fact.relation) for fact in record.facts)
    fitting = given_stems(record).union(*(lexicon.companions.get(header.key, ()) for header in headers))
    return {
        form
        for verb in _LINKING.split()
        if stem(verb) not in fitting
        for root in (verb, verb[:-1], verb + verb[-1], verb[:-1] + "i")
        for form in (verb, f"{verb}s", _PAST.get(verb, verb), f"{root}es", f"{root}ed", f"{root}ing")
        if stem(form) == stem(verb)
    }


def is_tight(record: Record, text: str, lexicon: Lexicon) -> bool:
    reading = read(record, text, lexicon)
    anchors = anchors_of(reading)
    if _echoes(reading) or _has_fragment(reading) or _misnames(reading) or _mislinks(reading, anchors, lexicon):
        return False
    if any(form not in lexicon.forms.get(word, ()) for word, form in reworded(reading)):
        return False
    return not any(
        _strays(reading, i, anchor) or _leans(reading, i) or _recasts(reading, i, anchor, lexicon)
        for i, anchor in anchors.items()
    )


def reworded(reading: Reading) -> Iterator[tuple[str, str]]:
    """Each word of a header that the text has in another form, with that form."""
    passage = reading.passage
    given = {word for evidence in reading.evidence for word in evidence.header.words}
    for clue in (clue for evidence in reading.evidence for clue in evidence.clues if clue.word not in UNITS):
        for at in (*clue.said, *clue.cued):
            form = passage.words[at]
            if form not in given and (stem(form) == clue.term or form.startswith(clue.word)):
                yield clue.word, form


def _recasts(reading: Reading, i: int, anchor: Site, lexicon: Lexicon) -> bool:
    """A header that training never showed is cut short, taken apart, or made into what the subject is."""
    passage, evidence = reading.passage, reading.evidence[i]
    header = evidence.header
    if header.key in lexicon.companions:
        return False
    optional = LIGHT.union(DROPPABLE, evidence.understood)
    said = {
        clue.term: clue.said or [at for at in clue.cued if passage.words[at].startswith(clue.word)]
        for clue in evidence.clues
        if clue.term not in optional and clue.word not in UNITS
    }
    if len(header.terms) > 1 and not header.choices and not all(said.values()):
        return True
    # A rate or a one-letter unit follows its value, apart from the rest.
    together = (found for term, found in said.items() if found and term != header.rate and len(term) > 1)
    places = sorted(min(found, key=lambda at: passage.distance(anchor, at)) for found in together)
    if not places or i not in reading.sites:
        return False
    joiners = {"of", "-", *words_of(header_words(reading.record.facts[i].relation))}
    start = anchor.first if anchor.last + 1 == places[0] else places[0]
    is_a = passage.word(start - 2) in BE and passage.word(start - 1) in ("a", "an")
    # "Is twinned with 5" is a sentence, and "is good with children 5" is not.
    has_participle = any(word.endswith("ed") for word in header.words)
    is_verbal = has_participle or passage.word(places[-1] + 1) in PREPOSITIONS - {"of"}
    is_adjective = passage.word(start - 1) in BE and places[-1] < anchor.first and not is_verbal
    is_parted = any(passage.word(at) not in joiners for at in range(places[0], places[-1]) if at not in places)
    return is_a or is_adjective or is_parted


def _has_fragment(reading: Reading) -> bool:
    """A sentence with neither the subject nor a form of "be" in it, such as "Employee ID 125."."""
    passage, record = reading.passage, reading.record
    whole = {passage.sentence[reading.sites[i].first] for i in record.key if i in reading.sites}
    whole.update(passage.sentence[at] for at in range(len(passage.words)) if passage.word(at) in _SUBJECT_OR_BE)
    return whole != set(passage.sentence)


def _misnames(reading: Reading) -> bool:
    """The subject is named twice, or as if it were one more value: "Originating from X, the maker is Y"."""
    passage, key = reading.passage, reading.record.key
    if not key or key[0] not in reading.sites:
        return False
    twice = sum(reading.record.facts[key[0]].value in site.names for site in passage.sites) > 1
    return twice or passage.word(reading.sites[key[0]].first - 1) in PREPOSITIONS - {"of", "for"}


def _mislinks(reading: Reading, anchors: dict[int, Site], lexicon: Lexicon) -> bool:
    """A linking verb that suits one header leads to another's value."""
    passage, record = reading.passage, reading.record
    for verb in name_stems(_LINKING) - {term for evidence in reading.evidence for term in evidence.header.terms}:
        for at in passage.places.get(verb, ()):
            i = min((i for i in anchors if anchors[i].first > at), key=lambda i: anchors[i].first, default=None)
            if i is not None and passage.words[at] in unfit_verbs(record.select([i]), lexicon):
                return True
    return False


def _echoes(reading: Reading) -> bool:
    """A header's word is said more often than the headers have it."""
    given = Counter(term for evidence in reading.evidence for term in evidence.header.terms)
    spare = name_stems(reading.record.noun)
    return any(len(reading.passage.places.get(term, ())) > count for term, count in given.items() if term not in spare)


def _strays(reading: Reading, i: int, anchor: Site) -> bool:
    """A header's word stands in another clause than its value, and belongs to no other header."""
    passage, evidence = reading.passage, reading.evidence[i]
    breaks = BREAKS.difference(words_of(header_words(reading.record.facts[i].relation)))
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
