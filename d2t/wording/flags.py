"""Yes/no facts: where a text states them, and which way round."""

from dataclasses import dataclass

from d2t.facts import FLAG_CODES, FLAG_WORDS, Record
from d2t.wording.headers import header_words
from d2t.wording.passage import BREAKS, Passage
from d2t.wording.terms import find_terms, header_of
from d2t.wording.vocabulary import AUXILIARIES, BE, NEGATORS
from d2t.wording.words import is_number, stem, words_of

_PREFIXES = ("un", "non", "in", "dis", "im", "ir", "il")
_ANSWERS = FLAG_WORDS | FLAG_CODES
_LINKS = BE | {":", "="}
_WIDEST = 3.0


@dataclass(frozen=True, slots=True)
class Statement:
    """The tokens that state a yes/no fact: its header's words, the negators that govern them, and what they say."""

    core: tuple[int, ...]
    negators: tuple[int, ...]
    answer: bool

    @property
    def first(self) -> int:
        return min(self.core + self.negators)

    @property
    def last(self) -> int:
        return max(self.core + self.negators)


def find_statements(record: Record, passage: Passage) -> dict[int, Statement]:
    """The statement of each yes/no fact that the text has words for."""
    flags = [i for i, fact in enumerate(record.facts) if fact.flag is not None]
    if not flags:
        return {}
    cores: dict[int, tuple[int, ...]] = {}
    opposed: dict[int, set[int]] = {}
    for i in sorted(flags, key=lambda i: -len(header_of(record.facts[i].relation).terms)):
        header = header_of(record.facts[i].relation)
        opposites = [_opposites(term, header.terms, passage) for term in header.terms]
        places = [said + extra for said, extra in zip(find_terms(header, passage), opposites, strict=True)]
        if core := _best_core(record, i, places, {at for core in cores.values() for at in core}, passage):
            cores[i] = core
            opposed[i] = {at for extra in opposites for at in extra if at in core}
    owner = {at: i for i, core in reversed(cores.items()) for at in core}
    for at in find_negators(passage):
        for i in _governed(at, owner, passage):
            opposed[i].add(at)
    for i, core in cores.items():
        if (answer := _bare_answer(core[-1], owner, passage)) is not None:
            cores[i] = (*core, answer)
            opposed[i].update(() if _ANSWERS[passage.words[answer]] else (answer,))
    return {i: _statement(record.facts[i].relation, core, opposed[i], passage) for i, core in cores.items()}


def find_negators(passage: Passage) -> list[int]:
    """The free tokens that deny something, which the "No." of "No. 5" and the "not" of "not only" do not."""
    return [
        at
        for at, word in enumerate(passage.words)
        if word in NEGATORS and passage.free[at] and not _is_idiom(word, at, passage)
    ]


def _is_idiom(word: str, at: int, passage: Passage) -> bool:
    after = passage.words[at + 1 : at + 3]
    if word == "no" and len(after) == 2 and after[0] == ".":
        return passage.word(at - 1) not in BE and (is_number(after[1]) or after[1] in BE or after[1] == "of")
    return word == "not" and after[:1] == ["only"]


def _opposites(term: str, terms: tuple[str, ...], passage: Passage) -> list[int]:
    """Words that deny a term by themselves: "unfurnished", "cordless", and "adults" for a family."""
    found = [
        at
        for at, word in enumerate(passage.words)
        if passage.free[at]
        and len(word) > 5
        and term in (stem(part) for part in _without_affixes(word))
        and stem(word) not in terms
    ]
    return found + (passage.places.get("adult", []) if term == stem("family") and "adult" not in terms else [])


def _without_affixes(word: str) -> list[str]:
    parts = [word[len(prefix) :] for prefix in _PREFIXES if word.startswith(prefix)]
    return [*parts, word[:-4]] if word.endswith("less") else parts


def _best_core(record: Record, i: int, places: list[list[int]], taken: set[int], passage: Passage) -> tuple[int, ...]:
    """The fullest cluster of a header's words, by choice one that no other fact needs."""
    relation = record.facts[i].relation
    others = {term for fact in record.facts if fact.relation != relation for term in header_of(fact.relation).terms}
    own = [term not in others for term in header_of(relation).terms]
    widest = _WIDEST + 2.5 * sum(word in BREAKS for word in words_of(relation))
    best: tuple[tuple[float, ...], tuple[int, ...]] = ((), ())
    for anchor in sorted(at for found, alone in zip(places, own, strict=True) if alone or not any(own) for at in found):
        nearest = [min(found, key=lambda at: _gap(at, anchor, passage)) for found in places if found]
        core = tuple(sorted({at for at in nearest if _gap(at, anchor, passage) < widest}))
        beside_value = not passage.word(core[0] - 1) or passage.word(core[-1] + 1) == "of"
        rank = (len(set(core) - taken), len(core), -beside_value, core[0] - core[-1])
        if rank > best[0]:
            best = (rank, core)
    return best[1]


def _gap(one: int, other: int, passage: Passage) -> float:
    return 0.0 if one == other else passage.reach[max(one, other)] - passage.reach[min(one, other) + 1]


def _governed(negator: int, owner: dict[int, int], passage: Passage) -> set[int]:
    """The facts that a negator denies: the next one and those joined to it by "or", or else the one before."""
    governed: set[int] = set()
    listed: set[int] = set()
    link = ""
    for at in range(negator + 1, len(passage.words)):
        word = passage.word(at)
        if not word or passage.sentence[at] != passage.sentence[negator]:
            break
        if at in owner:
            if not governed or link == "or":
                governed |= listed | {owner[at]}
            elif link == ",":
                listed.add(owner[at])
            link = ""
        elif word in ("or", ",") and governed and passage.words[negator] != "non":
            link = word
        elif word in BREAKS or (word in NEGATORS and governed) or (link == "," and word in AUXILIARIES):
            break
    if governed:
        return governed
    at = negator - 1
    while at not in owner and passage.word(at) in AUXILIARIES:
        at -= 1
    linked = at < negator - 1 and passage.word(at + 1) in BE
    return {owner[at]} if linked and at in owner else set()


def _bare_answer(after: int, owner: dict[int, int], passage: Passage) -> int | None:
    """The answer in "garage: no", or in "the answer to “garage” for X is 0"."""
    for at in range(after + 1, len(passage.words)):
        if at in owner or passage.word(at) in BREAKS or passage.sentence[at] != passage.sentence[after]:
            break
        following = passage.words[at + 1] if at + 1 < len(passage.words) else "."
        if (
            passage.word(at) in _ANSWERS
            and passage.word(at - 1) in _LINKS
            and (following in BREAKS or following == ".")
        ):
            return at
    return None


def _statement(relation: str, core: tuple[int, ...], negators: set[int], passage: Passage) -> Statement:
    header = words_of(header_words(relation))
    if "free" not in header:
        after = core[-1] + 1 + (passage.word(core[-1] + 1) == "-")
        if passage.word(after) == "free":
            negators.add(after)
        elif passage.word(core[0] - 2) == "free" and passage.word(core[0] - 1) in ("of", "from"):
            negators.add(core[0] - 2)
    # A header may hold a negator of its own, as `non_profit` does; the "no" of "(yes/no)" is not one.
    own = 0 if "yes" in header or "true" in header else sum(word in NEGATORS for word in header)
    return Statement(core, tuple(sorted(negators)), (len(negators) - own) % 2 == 0)
