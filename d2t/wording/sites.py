"""Finding the places in a text where a record's subjects and values are written."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, pairwise

from d2t.facts import Record
from d2t.wording.headers import header_words
from d2t.wording.spellings import spellings, squash
from d2t.wording.vocabulary import FUNCTION_WORDS, SOFT_MARKS
from d2t.wording.words import MINUS, Token, is_content, words_of


@dataclass(frozen=True, slots=True)
class Site:
    """Tokens `first` to `last`, inclusive, and the names that they can stand for, the closest spelling first.

    A doubtful site may be ordinary wording ("one", or the 2010 of "2010 census"), and is used only when needed.
    """

    first: int
    last: int
    names: tuple[str, ...]
    doubtful: bool = False


def subjects_of(record: Record) -> list[str]:
    """The subjects that a text must name apart from any value. A row's name is already among its values."""
    keys = [record.facts[i].value for i in record.key]
    subjects = dict.fromkeys(fact.subject for fact in record.facts if fact.subject.strip())
    return [subject for subject in subjects if not any(key in subject for key in keys)]


def find_sites(record: Record, text: str, tokens: list[Token]) -> list[Site]:
    """Every occurrence of a subject or a value other than yes/no, longest first and without overlaps."""
    wanted = Counter(fact.value for fact in record.facts if fact.flag is None and fact.value.strip())
    subjects = subjects_of(record)
    wanted.update(subject for subject in subjects if subject not in wanted)
    candidates = _candidates(record, list(wanted), subjects, text, tokens)
    sites = _longest([site for site in candidates if not site.doubtful], [])
    for name, count in wanted.items():
        spare = [site for site in candidates if site.doubtful and name in site.names]
        while spare and sum(name in site.names for site in sites) < count:
            sites = _longest([spare.pop()], sites)
    for name in wanted:
        if not any(name in site.names for site in sites):
            sites = _make_room(name, sites, candidates, tokens)
    return sorted(sites, key=lambda site: site.first)


def _candidates(record: Record, names: list[str], subjects: list[str], text: str, tokens: list[Token]) -> list[Site]:
    pieces = [squash(token.word) for token in tokens]
    offsets = [0, *accumulate(map(len, pieces))]
    keyed = _Index(
        "".join(pieces),
        {offsets[i]: i for i, piece in enumerate(pieces) if piece},
        {offsets[i + 1]: i for i, piece in enumerate(pieces) if piece},
    )
    literal = _Index(text, {t.start: i for i, t in enumerate(tokens)}, {t.end: i for i, t in enumerate(tokens)})
    in_headers = frozenset().union(*(_word_pairs(fact.relation) for fact in record.facts))
    found: dict[tuple[int, int], dict[str, tuple[bool, bool]]] = {}
    for name in names:
        is_entity = record.notation in ("graph", "triples") or (record.notation == "table" and name in subjects)
        exact = set(literal.find(name.strip()))
        places = dict.fromkeys(exact, False)
        for key, is_short in spellings(name.strip(), is_entity):
            for first, last in keyed.find(key):
                if not any(a <= first and last <= b for a, b in exact) and _rewords(name, first, last, text, tokens):
                    places.setdefault((first, _close(first, last, text, tokens)), is_short)
        for (first, last), is_short in places.items():
            if first == 0 or tokens[first - 1].word != MINUS:
                doubtful = is_short or _is_doubtful(name, first, last, text, tokens, in_headers)
                found.setdefault((first, last), {})[name] = (doubtful, (first, last) not in exact)
    return [
        Site(first, last, tuple(sorted(ranks, key=ranks.__getitem__)), min(ranks.values())[0])
        for (first, last), ranks in sorted(found.items())
    ]


@dataclass(frozen=True, slots=True)
class _Index:
    """A string, and the token that starts or ends at each of its offsets."""

    string: str
    starts: dict[int, int]
    ends: dict[int, int]

    def find(self, key: str) -> Iterator[tuple[int, int]]:
        at = self.string.find(key)
        while at >= 0:
            if at in self.starts and at + len(key) in self.ends:
                yield self.starts[at], self.ends[at + len(key)]
            at = self.string.find(key, at + 1)


def _rewords(name: str, first: int, last: int, text: str, tokens: list[Token]) -> bool:
    """Rules out chance matches: "is a" for Isa, "in" for IN, possessives, and words from two sentences."""
    if tokens[last].word == "'s" and not name.rstrip().lower().endswith("s"):
        return False
    written = text[tokens[first].start : tokens[last].end]
    if written == "us" or all(t.word in FUNCTION_WORDS or t.word in SOFT_MARKS for t in tokens[first : last + 1]):
        return (written.isupper() and len(written) > 1) or (len(written) > 3 and written.lower() == name.lower())
    return "." in name or not re.search(r"[a-z]{5}[.!?] +[A-Z]", written)


def _close(first: int, last: int, text: str, tokens: list[Token]) -> int:
    """Takes in the bracket that closes one opened inside, and the dot of "U.S." unless it ends the sentence."""
    words = [token.word for token in tokens[first : last + 1]]
    following = tokens[last + 1].word if last + 1 < len(tokens) else ""
    if following == ")" and words.count("(") > words.count(")"):
        return last + 1
    dotted = following == "." and words[-2:-1] == ["."] and len(words[-1]) == 1
    return last + 1 if dotted and re.match(r"\.(?:[,.;)'’]| +[a-z(])", text[tokens[last].end :]) else last


@lru_cache(maxsize=16384)
def _word_pairs(relation: str) -> frozenset[tuple[str, str]]:
    words = [word for word in words_of(header_words(relation)) if word not in SOFT_MARKS]
    return frozenset(pairwise(words)) | {(word, "") for word in words}


def _is_doubtful(
    name: str, first: int, last: int, text: str, tokens: list[Token], in_headers: frozenset[tuple[str, str]]
) -> bool:
    start, end = tokens[first].start, tokens[last].end
    written, word = text[start:end], tokens[first].word
    if written.lower() == "one" or (start and text[start - 1].isalnum()) or text[end : end + 1].isdecimal():
        return True
    if first == last and not is_content(word):
        return not written.isupper() or first == 0 or tokens[first - 1].word in ".!?"
    if not all((token.word, "") in in_headers or token.word in SOFT_MARKS for token in tokens[first : last + 1]):
        return False
    before = [token.word for token in tokens[max(first - 2, 0) : first] if token.word not in SOFT_MARKS][-1:]
    after = [token.word for token in tokens[last + 1 : last + 3] if token.word not in SOFT_MARKS][:1]
    pairs = [(other, word) for other in before] + [(tokens[last].word, other) for other in after]
    return any(pair in in_headers for pair in pairs) or (written != name and written.islower())


def _longest(candidates: list[Site], chosen: list[Site]) -> list[Site]:
    sites = list(chosen)
    taken = {i for site in sites for i in range(site.first, site.last + 1)}
    for site in sorted(candidates, key=lambda site: site.first - site.last):
        if taken.isdisjoint(range(site.first, site.last + 1)):
            taken.update(range(site.first, site.last + 1))
            sites.append(site)
    return sites


def _make_room(name: str, sites: list[Site], candidates: list[Site], tokens: list[Token]) -> list[Site]:
    """Splits a longer site for a name that has none, if no word and no other name is lost by it.

    "Abilene, Texas" can so give both the city and its state, while "Aarhus Airport" never gives Aarhus.
    """
    for wanted in (site for site in candidates if name in site.names):
        displaced = [site for site in sites if site.first <= wanted.last and wanted.first <= site.last]
        freed = {i for site in displaced for i in range(site.first, site.last + 1)}
        kept = [site for site in sites if site not in displaced]
        inside = [site for site in candidates if site.first in freed and site.last in freed]
        trial = _longest(inside, [*kept, replace(wanted, doubtful=False)])
        covered = {i for site in trial for i in range(site.first, site.last + 1)}
        named = {other for site in trial for other in site.names}
        if all(site.names[0] in named for site in displaced) and not any(
            is_content(tokens[i].word) for i in freed - covered
        ):
            return trial
    return sites
