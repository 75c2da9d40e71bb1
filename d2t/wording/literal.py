"""The checks that need no lexicon: values, subjects, polarity, and invented numbers, names and units."""

from collections.abc import Collection, Iterator

from d2t.facts import Fact, Record
from d2t.results import Problem
from d2t.wording.align import Reading
from d2t.wording.flags import find_negators
from d2t.wording.headers import header_words
from d2t.wording.sites import subjects_of
from d2t.wording.terms import header_of
from d2t.wording.vocabulary import CURRENCIES, FUNCTION_WORDS, NEGATORS, UNITS
from d2t.wording.words import MINUS, is_number, name_stems, stem, words_of


def literal_problems(reading: Reading, introduced: Collection[str] = ()) -> Iterator[Problem]:
    yield from _unstated(reading, introduced)
    yield from _polarity(reading)
    yield from _inventions(reading)


def label(fact: Fact) -> str:
    return f"“{header_words(fact.relation)}”"


def omission_of(record: Record, i: int) -> Problem:
    return Problem("omitted", f"The text does not say that {label(record.facts[i])} is “{record.facts[i].value}”.", i)


def given_stems(record: Record) -> frozenset[str]:
    """The stems of all that the data says. A value's digits count only where the value stands whole."""
    context = [name_stems(record.noun), name_stems(record.section)]
    names = {name for fact in record.facts for name in (fact.subject, fact.value)}
    in_names = {found for name in names for found in name_stems(name) if not is_number(found) or name.endswith(")")}
    return frozenset(in_names.union(*context, *(header_of(fact.relation).stems for fact in record.facts)))


def _unstated(reading: Reading, introduced: Collection[str]) -> Iterator[Problem]:
    record = reading.record
    known = {i for i in record.key if record.facts[i].subject in introduced or record.facts[i].value in introduced}
    for i, fact in enumerate(record.facts):
        if i not in reading.sites and i not in reading.statements and i not in known and fact.value.strip():
            yield omission_of(record, i)
    named = {name for site in reading.passage.sites for name in site.names}
    for subject in subjects_of(record):
        if subject not in named and subject not in introduced:
            i = next(i for i, fact in enumerate(record.facts) if fact.subject == subject)
            yield Problem("omitted", f"The text does not name “{subject}”.", i)


def _polarity(reading: Reading) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    for i, statement in reading.statements.items():
        fact = record.facts[i]
        if statement.answer != fact.flag:
            message = f"The data says {'yes' if fact.flag else 'no'} for {label(fact)}; the text says the opposite."
            yield Problem("negation", message, i, *passage.extent(statement.first, statement.last))
    explained = {at for statement in reading.statements.values() for at in statement.negators}
    headers = [header_words(fact.relation) for fact in record.facts if fact.flag is None]
    spare = sum(word in NEGATORS for header in [*headers, record.section, record.noun] for word in words_of(header))
    for at in [at for at in find_negators(passage) if at not in explained][spare:]:
        message = f"“{passage.written(at, at)}” denies something that the data does not deny."
        yield Problem("negation", message, None, *passage.extent(at, at))


def _inventions(reading: Reading) -> Iterator[Problem]:
    record, passage = reading.record, reading.passage
    given = given_stems(record)
    evidence = {at for found in reading.evidence for clue in found.clues for at in (*clue.said, *clue.cued)}
    evidence.update(at for statement in reading.statements.values() for at in statement.core)
    for at, word in enumerate(passage.words):
        if not passage.free[at] or (stem(word) in given and word != MINUS) or (at in evidence and word not in UNITS):
            continue
        if kind := _kind_of_invention(word, at, reading):
            message = f"The {kind} “{passage.written(at, at)}” is not in the data."
            yield Problem("invented", message, None, *passage.extent(at, at))


def _kind_of_invention(word: str, at: int, reading: Reading) -> str:
    passage = reading.passage
    written = passage.written(at, at)
    if is_number(word) or word == MINUS:
        return "" if written.lower() == "one" else "number"
    if word in UNITS:
        before = at - 1 - (passage.word(at - 1) in ("-", "("))
        measures = before >= 0 and (is_number(passage.words[before]) or passage.words[before] in (*UNITS, "per", "/"))
        if measures or not word.isalpha():
            return "currency" if word in CURRENCIES else "unit"
    if written[0].isupper() and word not in FUNCTION_WORDS and not passage.opens_sentence(at):
        return "name"
    return ""
