"""Derives the checker's lexicon from faithful pairs."""

from collections.abc import Iterable

from d2t.facts import Record
from d2t.wording.evidence import terms_of
from d2t.wording.lexicon import Lexicon
from d2t.wording.words import is_content, stem, words_of


def derive_lexicon(pairs: Iterable[tuple[Record, str]]) -> Lexicon:
    companions: dict[str, set[str]] = {}
    for record, text in pairs:
        if len(record.facts) == 1:
            fact = record.facts[0]
            words = set(words_of(text)) - set(words_of(f"{fact.subject} {fact.value}"))
            for term in terms_of(fact.relation):
                companions.setdefault(term, set()).update(stem(word) for word in words if is_content(word))
    return Lexicon({term: frozenset(stems) for term, stems in companions.items()})
