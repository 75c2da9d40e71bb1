"""Whether a relation runs from its subject to its value, and not the other way."""

import re
from collections.abc import Iterator
from itertools import groupby

from d2t.facts import Fact, Record
from d2t.results import Problem
from d2t.wording.align import Reading
from d2t.wording.evidence import Fit
from d2t.wording.headers import header_words
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import label
from d2t.wording.passage import BREAKS, Passage
from d2t.wording.sites import Site
from d2t.wording.terms import Header
from d2t.wording.vocabulary import BE, HAVE, PREPOSITIONS, PRONOUNS
from d2t.wording.words import is_content, is_number, stem, words_of

# How often the subject comes first where nothing more is known, and the shares beyond which it must or must not.
USUAL_SHARE, _ALWAYS_FIRST, _NEVER_FIRST = 0.6, 0.7, 0.3
_NEAR = 3.0
_NAMING = frozenset(("called", "named"))
_SO_CALLED = re.compile(
    r"V (?:, |(?:, )?(?:which |who )?is )(?:w of )?(?:(?:the|a) (?:w )?H (?:w )?(?:of|for|in|from) (?:the )?S"
    r"|(?:the |a )?(?:w of )?S (?:'s |' )?(?:w )?H)|\b(?:in|from) the H of V"
)
_PARTICIPLES = frozenset(("born", "built", "made", "led", "sold", "held", "written", "spoken", "known", "found", "won"))


def direction_problems(
    reading: Reading, anchors: dict[int, Site], fits: dict[int, Fit], lexicon: Lexicon
) -> Iterator[Problem]:
    for i, site in reading.sites.items():
        if i not in anchors or not (found := wording_of(reading, i, anchors[i], fits[i].tokens)):
            continue
        subject_first, patterns = found
        share = next((lexicon.directions[p] for p in patterns if p in lexicon.directions), USUAL_SHARE)
        fact = reading.record.facts[i]
        if _is_backwards(share, subject_first, reading.record, fact) and not _is_so_called(reading, i, anchors[i]):
            message = f"The text turns {label(fact)} round: “{fact.value}” is its value, not its subject."
            yield Problem("misplaced", message, i, *reading.passage.extent(site.first, site.last))


def _is_backwards(share: float, subject_first: bool, record: Record, fact: Fact) -> bool:
    if fact.subject == fact.value:
        return False
    if not subject_first:
        return share > _ALWAYS_FIRST
    # A number is hardly ever what a sentence is about, and a row's values seldom are.
    is_name = any(character.isalpha() for character in fact.value)
    return is_name and share < (_NEVER_FIRST if record.notation in ("graph", "triples") else _NEVER_FIRST / 2)


def _is_so_called(reading: Reading, i: int, value: Site) -> bool:
    """Whether the value has its header's noun: "V is S's leader", "V, the leader of S", "in the city of V"."""
    passage, evidence, subject = reading.passage, reading.evidence[i], _subject_site(reading, i, value)
    header = evidence.header
    if subject is None or _shape(reading.record.facts[i].relation) in ("of", "by", "to", "ed"):
        return False
    own = {at for clue in evidence.clues for at in clue.said if _form(passage.words[at], header) == "same"}
    own.update(at for at, word in enumerate(passage.words) if f"{word}s" in header.words and passage.free[at])

    def mark(at: int) -> str:
        if subject.first <= at <= subject.last:
            return "S"
        return "V" if value.first <= at <= value.last else "H" if at in own else _kind(at, passage)

    marks = " ".join(key for key, _ in groupby(map(mark, range(len(passage.words)))))
    return bool(_SO_CALLED.search(marks))


def wording_of(reading: Reading, i: int, value: Site, evidence: tuple[int, ...]) -> tuple[bool, list[str]] | None:
    """Whether the subject comes before the value, and the pattern of words that joins them, most specific first.

    The patterns do not tell the two apart, so that "X is the capital of Y" is one pattern whichever is the city.
    None means that there is nothing to judge, as in "the header of subject is value".
    """
    passage, header = reading.passage, reading.evidence[i].header
    subject = _subject_site(reading, i, value)
    if subject is None or (value.first < subject.first and _is_fronted(value, subject, passage)):
        return None
    one, other = sorted((subject, value), key=lambda site: site.first)
    shape = _shape(reading.record.facts[i].relation)
    said = [at for clue in reading.evidence[i].clues for at in clue.said]
    nearest = [at for at in said if min(passage.distance(value, at), passage.distance(other, at)) < _NEAR]
    nearest = nearest or [at for at in evidence if passage.distance(value, at) < 2 * _NEAR]
    if nearest:
        last = min(nearest, key=lambda at: min(passage.distance(value, at), passage.distance(other, at)))
        while last + 1 in nearest:
            last += 1
        side = "<" if last < one.first else ">" if last > other.last else "|"
        after = _after(last, passage)
        if side == "<" and after == "of" and one is subject and passage.word(value.first - 1) in BE and last in said:
            return None
        echoed = after in header.prepositions and after != "of"
        frame = f"{side} {_before(last, passage)} {'=' if echoed else after}"
        form, word = _form(passage.words[last], header), stem(passage.words[last])
        patterns = [f"{header.key}: {word} {form} {frame}", f"{shape}: {form} {frame}", f"{form} {frame}"]
    else:
        link = " ".join(_kind(at, passage) for at in range(max(one.last + 1, other.first - 2), other.first))
        patterns = [f"{header.key}: {link}", f"{shape}: {link}", link]
    # Amounts are kept apart, or "employs 9" would vouch for "employs Acme" under the header `employer`.
    counted = any(is_number(passage.words[site.first]) and site.first == site.last for site in (one, other))
    return one is subject, [f"{pattern} #" for pattern in patterns] if counted else patterns


def _is_fronted(value: Site, subject: Site, passage: Passage) -> bool:
    """Whether a value comes first only as a modifier: "Built in 1968, X", "the 476 bed X", "a pub called X"."""
    link = [passage.word(at) for at in range(value.last + 1, subject.first) if passage.word(at) not in ("the", '"')]
    if link and link[-1] in _NAMING:
        return value.first > 0 and not passage.opens_sentence(value.first)
    opening = passage.words[passage.sentence.index(passage.sentence[value.first])]
    if link[-1:] == [","] and (opening in PREPOSITIONS | {"a", "an"} or _ending(opening) in ("ed", "ing")):
        return not passage.opens_sentence(value.first)
    return all(not word or word == "-" or (is_content(word) and _ending(word) in ("n", "er")) for word in link) and (
        len(link) < 2 or passage.word(value.first - 1) in ("the", "a", "an")
    )


def _subject_site(reading: Reading, i: int, value: Site) -> Site | None:
    """The subject's name or pronoun nearest to a value, within its sentence."""
    record, passage = reading.record, reading.passage
    names = {record.facts[i].subject, *(record.facts[k].value for k in record.key)}
    sentence = passage.sentence[value.first]
    sites = [site for site in passage.sites if names.intersection(site.names) and site != reading.sites[i]]
    sites = [site for site in sites if passage.sentence[site.first] == sentence]
    if not sites:
        pronouns = (at for word in PRONOUNS for at in passage.places.get(word, ()) if passage.sentence[at] == sentence)
        sites = [Site(at, at, ()) for at in sorted(pronouns)[:1] if at < value.first]
    return min(sites, key=lambda site: passage.distance(value, site.first), default=None)


def _shape(relation: str) -> str:
    """The grammatical kind of a header, which is all that an unseen one has in common with others."""
    words = words_of(header_words(relation)) or ("",)
    if words[-1] in PREPOSITIONS:
        return words[-1] if words[-1] in ("of", "by") else "to"
    return "has" if words[0] in HAVE else _ending(words[-1])


def _ending(word: str) -> str:
    if word.endswith("ed") or word in _PARTICIPLES:
        return "ed"
    if word.endswith(("er", "or", "ist")):
        return "er"
    return "ing" if word.endswith("ing") else "s" if word.endswith("s") and not word.endswith("ss") else "n"


def _form(word: str, header: Header) -> str:
    same = word in header.words or word.removesuffix("s") in header.words
    return "same" if same else ("kin-" if stem(word) in header.terms else "cue-") + _ending(word)


def _kind(at: int, passage: Passage) -> str:
    word = passage.word(at)
    if not word or is_content(word):
        return "w" if word else "v"
    return "is" if word in BE else "has" if word in HAVE else "a" if word == "an" else word


def _before(at: int, passage: Passage) -> str:
    """What opens the phrase that holds a header's word: "is the", "has a", "'s", "is" or a name."""
    at -= 1
    while passage.word(at) and (is_content(passage.word(at)) or passage.word(at) in ("-", "also", "/")):
        at -= 1
    if at < 0 or passage.word(at) == ".":
        return "^"
    kind = _kind(at, passage)
    if kind in ("a", "the"):
        verb = _kind(at - 1, passage) if at else "^"
        return f"{verb if verb in ('is', 'has', 'with', 'of', 'as') else ''}+a"
    return "'s" if kind in ("its", "their", "whose", "his", "her", "'") else "v" if kind in BREAKS else kind


def _after(at: int, passage: Passage) -> str:
    at += 1
    while passage.word(at) and is_content(passage.word(at)):
        at += 1
    kind = _kind(at, passage) if at < len(passage.words) else "."
    return (
        "of"
        if kind == "for" and passage.words[at - 1].endswith(("er", "or"))
        else "v"
        if kind in ("the", "a", '"')
        else "."
        if kind in BREAKS
        else kind
    )
