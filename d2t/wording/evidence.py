"""The words of a text that stand for a header."""

from functools import lru_cache

from d2t.wording.headers import header_words
from d2t.wording.passage import Passage
from d2t.wording.vocabulary import SOFT_MARKS, SYNONYMS
from d2t.wording.words import is_content, stem, words_of

_SYNONYMS: dict[str, set[str]] = {}
for _group in SYNONYMS:
    for _word in _group:
        _SYNONYMS.setdefault(stem(_word), set()).update(map(stem, _group))


@lru_cache(maxsize=16384)
def terms_of(relation: str) -> tuple[str, ...]:
    """The stems of a header's meaning-bearing words. A header such as `From` has only a function word to offer."""
    words = [word for word in words_of(header_words(relation)) if word not in SOFT_MARKS]
    return tuple(dict.fromkeys(map(stem, [word for word in words if is_content(word)] or words)))


def find_term(term: str, passage: Passage) -> list[int]:
    """The free tokens that say a header's word, or a synonym."""
    return sorted(at for other in _SYNONYMS.get(term, (term,)) for at in passage.places.get(other, ()))
