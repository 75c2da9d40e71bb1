"""What each task asks of a pair, as prompts and targets."""

import random
import re
from collections.abc import Sequence

from d2t.facts import NOTATIONS, Notation
from d2t.learning.batch import Example
from d2t.model.prompts import Finding, describe_prompt, parse_prompt, parse_target, refer_prompt, style_prompt
from d2t.model.vocabulary import END, UNKNOWN, Tokens, Vocabulary
from d2t.wording.accept import accepted_spans
from d2t.wording.headers import header_words
from d2t.wording.lexicon import Lexicon
from d2t.wording.plan import Brief
from d2t.wording.standins import all_stand_ins, needed_stand_ins
from d2t.wording.template import fill
from trainer.pair import Pair

_MOST_FIELDS = 8
_UNNAMED = re.compile(r"\b(?:[Tt]his [a-z]+|[Ii]ts?|[Tt]hey|[Tt]heir|[Ss]?[Hh]e|[Hh]is|[Hh]er|We|I)\b")


def describe_example(
    vocabulary: Vocabulary, lexicon: Lexicon, pair: Pair, styled: bool, rng: random.Random
) -> Example | None:
    """Data to text, over stand-ins as in serving, and a few more. None if serving would reject the text."""
    if pair.record.notation == "row":
        record = all_stand_ins(pair.record)
    else:
        record = needed_stand_ins(pair.record, lambda value: vocabulary.survives(value) and rng.random() > 0.2)
    brief, filled = Brief(record, pair.pronoun, pair.continues), fill(pair.template, record)
    target = vocabulary.encode(filled.text)
    if UNKNOWN in target or accepted_spans(brief, filled.text, lexicon) is None:
        return None
    prompt = describe_prompt(vocabulary, brief)
    style = style_prompt(vocabulary, fill(pair.template, pair.record).text) if styled else None
    return Example(prompt, [*target, END], styled=style)


def refer_example(vocabulary: Vocabulary, pair: Pair, person: bool) -> Example | None:
    if not (pair.record.facts[0].subject or pair.record.noun) or pair.continues:
        return None
    prompt = refer_prompt(vocabulary, needed_stand_ins(pair.record, vocabulary.survives))
    return Example(prompt, [*vocabulary.encode("they" if person else "it"), END])


def parse_example(vocabulary: Vocabulary, pairs: Sequence[Pair], rng: random.Random) -> Example | None:
    """Text to data, in any of the formats, for one pair's text or several in a row."""
    own = pairs[0].record.notation
    notation: Notation = own if own != "row" and rng.random() < 0.4 else rng.choice(NOTATIONS)
    tokens = vocabulary.locate(" ".join(pair.template.text for pair in pairs))
    findings, offset = [], 0
    for pair in pairs:
        subjects = _subjects(pair, notation)
        if subjects is None or (offset and (pair.continues or not pair.record.facts[0].subject)):
            return None
        for span in sorted(pair.template.spans, key=lambda span: span.start):
            fact = pair.record.facts[span.fact]
            if span.fact not in pair.record.key:
                # An MR's slots keep their spelling, such as eatType.
                relation = fact.relation if own == notation == "mr" else header_words(fact.relation)
                subject = _copied(tokens, offset, *subjects[fact.subject])
                value = _copied(tokens, offset, span.start, span.end) if fact.flag is None else fact.flag
                if value == () or UNKNOWN in vocabulary.encode(relation):
                    return None
                findings.append(Finding(subject, relation, value))
        offset += len(pair.template.text) + 1
    return Example(parse_prompt(vocabulary, tokens.ids), parse_target(vocabulary, findings), notation)


def fields_example(vocabulary: Vocabulary, pair: Pair, others: Sequence[str], rng: random.Random) -> Example | None:
    """Text to the user's columns: some that the text gives, and some, the pair's own or `others`, that it does not."""
    record, tokens = pair.record, vocabulary.locate(pair.template.text)
    subject = min(pair.template.slots, key=lambda slot: (not slot.subject, slot.start), default=None)
    main = record.facts[subject.fact if subject else 0].subject
    answers: dict[str, tuple[int, ...] | bool | None] = {}
    if subject and subject.subject:
        answers["name"] = _copied(tokens, 0, subject.start, subject.end)
    for span in sorted(pair.template.spans, key=lambda span: -span.start):
        fact = record.facts[span.fact]
        if fact.subject == main:
            value = _copied(tokens, 0, span.start, span.end) if fact.flag is None else fact.flag
            answers[header_words(fact.relation)] = value
    if () in answers.values():
        return None
    known = set(" ".join(header_words(fact.relation) for fact in record.facts).split()) | {"name", "title"}
    strangers = (header_words(name) for name in rng.choices(others, k=2))
    absent = [*map(header_words, pair.absent), *(name for name in strangers if known.isdisjoint(name.split()))]
    absent = [name for name in dict.fromkeys(absent) if name not in answers]
    asked = rng.sample(list(answers), max(min(1, len(answers)), len(answers) - rng.choice((0, 0, 1, 2, 3))))
    asked += rng.sample(absent, min(len(absent), rng.choice((0, 1, 1, 2, 3))))
    if not asked:
        return None
    asked = rng.sample(asked, min(len(asked), _MOST_FIELDS))
    target = parse_target(vocabulary, (Finding((), name, answers.get(name)) for name in asked))
    return Example(parse_prompt(vocabulary, tokens.ids, asked), target, "table")


def _copied(tokens: Tokens, offset: int, start: int, end: int) -> tuple[int, ...]:
    return tuple(tokens.covering(offset + start, offset + end))


def _subjects(pair: Pair, notation: Notation) -> dict[str, tuple[int, int]] | None:
    """Where the text first names each subject, or None if it names one nowhere.

    In a graph, a pronoun serves for a subject that has no name. An id comes with the word before it: "Order 88213".
    """
    record, text, slots = pair.record, pair.template.text, pair.template.slots
    first = record.facts[0].subject
    if record.key:
        names = [slot for slot in slots if slot.fact in record.key]
        label = re.search(r"(?:^|, )([A-Za-z]{4,} (?:[a-z]+ )?)$", text[: names[0].start]) if names else None
        labelled = label and re.fullmatch(r"\S*\d\S*", first)
        end = next((s.end for s in names[1:2] if s.start == names[0].end + 1), names[0].end) if names else 0
        return {first: (label.start(1) if label and labelled else names[0].start, end)} if names else None
    if pair.continues or not first:
        word = _UNNAMED.search(text)
        return {first: (0, 0)} if notation in ("mr", "table") else {first: word.span()} if word else None
    places = {slot.name(record): (slot.start, slot.end) for slot in reversed(slots)}
    return places if all(fact.subject in places for fact in record.facts) else None
