"""Whether a fact of a graph is said of its own subject."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from d2t.results import Problem
from d2t.wording.align import Reading
from d2t.wording.evidence import Fit
from d2t.wording.literal import label
from d2t.wording.passage import Passage
from d2t.wording.sites import Site, subjects_of
from d2t.wording.vocabulary import ARTICLES, AUXILIARIES, BE, CONJUNCTIONS, FEMALE, MALE, PREPOSITIONS, RELATIVES
from d2t.wording.words import is_content

_PERSONAL = MALE | FEMALE | {"it", "its", "they", "their"}
_APPOSITION = ARTICLES | {",", "(", ")", "in", "of", '"'}


def topic_problems(
    reading: Reading, anchors: dict[int, Site], fits: dict[int, Fit], introduced: Collection[str]
) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    subjects = set(subjects_of(record))
    if record.notation not in ("graph", "triples"):
        return
    # A subject that is never named is reported as omitted.
    named = subjects & {*introduced, *(name for site in passage.sites for name in site.names)}
    topics = _topics(passage, subjects, set(introduced))
    for i, site in reading.sites.items():
        fact = record.facts[i]
        if i in anchors and fact.subject in named and fact.subject != fact.value:
            topic = topics[passage.sentence[site.first]]
            if fact.subject not in _candidates(anchors[i], fits[i], topic, passage):
                message = f"“{fact.value}” is {label(fact)} of “{fact.subject}”, but the text says it of another."
                yield Problem("misplaced", message, i, *passage.extent(site.first, site.last))


def _topics(passage: Passage, subjects: set[str], introduced: set[str]) -> list[set[str]]:
    """For each sentence, what it may be about: the first subject that it names, or what its opening refers to."""
    topics: list[set[str]] = []
    previous, named = introduced, set(introduced)
    for sentence in range(passage.sentence[-1] + 1 if passage.sentence else 0):
        sites = [site for site in passage.sites if passage.sentence[site.first] == sentence]
        first = next((site for site in sites if subjects.intersection(site.names)), None)
        start = passage.sentence.index(sentence)
        opening = [
            passage.word(at) for at in range(start, first.first if first else start + passage.sentence.count(sentence))
        ]
        if _PERSONAL.intersection(opening):
            topic = previous
        elif first is None or any(word not in ARTICLES and word != '"' for word in opening) and opening[-1] != "of":
            topic = named | set(first.names if first else ())
        else:
            topic = set(first.names)
        if _PERSONAL.intersection(passage.word(at) for at in range(start, start + passage.sentence.count(sentence))):
            topics.append(topic | previous)
        else:
            topics.append(topic)
        previous = topic
        named |= {name for site in sites for name in site.names}
    return topics


def _candidates(value: Site, found: Fit, topic: set[str], passage: Passage) -> set[str]:
    """Every name that grammar lets a value be said of. Where English is ambiguous, all readings count."""
    sentence = passage.sentence[value.first]
    sites = [site for site in passage.sites if passage.sentence[site.first] == sentence]
    before = [site for site in sites if site.last < value.first]
    after = [site for site in sites if site.first > value.last]
    names: set[str] = set()
    if after and _looks_ahead(value, after[0], found, bool(before), passage):
        names.update(name for site in _apposed(after, passage) for name in site.names)
    if after and all(passage.word(at) in ARTICLES for at in range(passage.sentence.index(sentence), value.first)):
        return _after_opening(value, after, topic, passage)
    names.update(name for site in after if any(0 < site.first - at < 4 for at in found.tokens) for name in site.names)
    loose = False
    end = value.first
    for n in reversed(range(len(before))):
        link = [passage.word(at) for at in range(before[n].last + 1, end)]
        words = [word for word in link if word not in ',;()"']
        loose = loose or _may_resume(link) or not _PERSONAL.isdisjoint(link)
        if _governs(link, words, end == value.first):
            apposed = list(_apposed(before[n::-1], passage))
            names.update(name for site in apposed for name in site.names)
            if not loose and _binds(words, apposed[-1], passage):
                return names
        end = before[n].first
    return names | topic


def _after_opening(value: Site, after: list[Site], topic: set[str], passage: Passage) -> set[str]:
    """The names that a sentence's first value may be said of: those before any clause about something else."""
    stop = next(
        (at for at in range(after[0].last, after[-1].first) if passage.word(at) in RELATIVES), len(passage.words)
    )
    is_topic = any(site.first == value.first and topic.intersection(site.names) for site in passage.sites)
    return {name for site in after if is_topic or site.first < stop for name in site.names}


def _may_resume(link: list[str]) -> bool:
    """Whether these words may end a relative clause and go back to the sentence's subject: ", is" or "and has"."""
    return any(
        (word in CONJUNCTIONS or word == ",")
        and (following in AUXILIARIES or is_content(following or ".") or following == "also")
        for word, following in pairwise(link)
    )


def _binds(words: list[str], antecedent: Site, passage: Passage) -> bool:
    """Whether a relative clause must be about the name before it. In "X is a dish from Y which ..." it need not."""
    if not words or words[0] not in RELATIVES:
        return False
    start = passage.sentence.index(passage.sentence[antecedent.first])
    opening = [passage.word(at) for at in range(start, antecedent.first)]
    described = any(verb in BE and article in ("a", "an") for verb, article in pairwise(opening))
    described = described and opening[-1:] != ["of"]
    return words[0] == "where" or not described


def _governs(link: list[str], words: list[str], adjacent: bool) -> bool:
    """Whether what follows a name can be said of it: a relative clause, a verb, a possessive or an apposition."""
    if not words:
        return adjacent
    if words[0] in CONJUNCTIONS or words[0] == "as":
        # "... and its capital is", "... and the leader is"
        return words[1:2] in (["its"], ["their"], ["the"]) and len(words) > 2
    if link[0] == "," and words[0] in AUXILIARIES:
        return False
    if words[0] in PREPOSITIONS:
        return adjacent or bool(RELATIVES.intersection(words[:2]))
    return True


def _looks_ahead(value: Site, following: Site, found: Fit, preceded: bool, passage: Passage) -> bool:
    """Whether the subject may come after the value, as in "Leeds is the birthplace of Ada"."""
    link = [passage.word(at) for at in range(value.last + 1, following.first)]
    if not preceded:
        return True
    return (
        any(at > value.last for at in found.tokens)
        or (CONJUNCTIONS.isdisjoint(link) and link[:1] != [","])
        or link[-1:] == [","]
    )


def _apposed(sites: list[Site], passage: Passage) -> Iterator[Site]:
    """The first site and those that run on from it, as in "Leeds, in England"."""
    yield sites[0]
    for near, far in pairwise(sites):
        link = [passage.word(at) for at in range(min(near.last, far.last) + 1, max(near.first, far.first))]
        if not all(word in _APPOSITION or (is_content(word) and not word.endswith(("ed", "s"))) for word in link):
            return
        yield far
