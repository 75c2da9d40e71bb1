"""Parsing: a text's facts, decoded window by window under the grammar, each value a span of the text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

from d2t.facts import Fact, Notation, Record, Span
from d2t.formats import write
from d2t.model.decoder import Decoder, Hypothesis, Request, Search
from d2t.model.grammar import FactGrammar, Part, fact_grammar
from d2t.model.prompts import parse_prompt
from d2t.model.vocabulary import END, Mark, Tokens
from d2t.results import Parsed
from d2t.wording.align import align
from d2t.wording.assertion import is_asserted
from d2t.wording.headers import header_words
from d2t.wording.windows import Range, sentences, windows

_SEARCH = Search(width=3)
_FIELDS_AT_ONCE = 8
_STANDS_FOR_SUBJECT = re.compile(r"(?i:he|she|it|they|his|her|its|their)|(?:[Tt]his|[Tt]he)(?: [a-z]+)+")


@dataclass(frozen=True, slots=True)
class _Window:
    """A stretch of one of the texts, and the fields asked of it, if any."""

    text: int
    start: int
    tokens: Tokens
    fields: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Found:
    """A fact, and where the whole text has its value and its subject."""

    fact: Fact
    value: Range
    subject: Range | None


def parse(decoder: Decoder, texts: Sequence[str], to: Notation, fields: Sequence[str] = ()) -> list[Parsed]:
    """Each text's facts: all that it states or, given `fields`, those of them that it gives."""
    vocabulary = decoder.vocabulary
    ranges = [sentences(text) for text in texts]
    asked = [tuple(fields[i : i + _FIELDS_AT_ONCE]) for i in range(0, len(fields), _FIELDS_AT_ONCE)] or [()]
    jobs = [
        _Window(t, start, vocabulary.locate(text[start:end]), chunk)
        for t, text in enumerate(texts)
        for start, end in windows(text, ranges[t], by_topic=not fields)
        for chunk in asked
    ]
    read = list(zip(jobs, _decode(decoder, jobs, to), strict=True))
    # The model may skip one sentence among several, so each that gave nothing is read again by itself.
    skipped = [
        _Window(job.text, start, vocabulary.locate(texts[job.text][start:end]), ())
        for job, findings in ([] if fields else read)
        for start, end in _without_findings(job, ranges[job.text], findings)
    ]
    found: list[list[list[_Found]]] = [[] for _ in texts]
    read += zip(skipped, _decode(decoder, skipped, to), strict=True)
    for job, findings in sorted(read, key=lambda one: one[0].start):
        found[job.text].append(findings)
    results = []
    for text, bounds, by_window in zip(texts, ranges, found, strict=True):
        stated = _asserted(text, bounds, list(_with_subjects(text, bounds, by_window)))
        record, spans = _row(stated, fields, to) if fields else _record(stated, to)
        results.append(Parsed(text, record, write(record, to), spans))
    return results


def _decode(decoder: Decoder, jobs: Sequence[_Window], to: Notation) -> Iterator[list[_Found]]:
    vocabulary, requests = decoder.vocabulary, []
    for job in jobs:
        prompt = parse_prompt(vocabulary, job.tokens.ids, job.fields)
        grammar = fact_grammar(vocabulary, to, job.tokens, [header_words(field) for field in job.fields])
        requests.append(Request(prompt, 3 * len(prompt) + 16, "table" if job.fields else to, constraint=grammar))
    for job, hypotheses in zip(jobs, decoder.decode(requests, _SEARCH), strict=True):
        best = next((h for h in hypotheses if h.tokens[-1] == END), hypotheses[0] if hypotheses else None)
        yield _findings(decoder, job, best) if best else []


def _without_findings(window: _Window, bounds: list[Range], findings: list[_Found]) -> list[Range]:
    """Those of a window's several sentences that hold no value, in any of the places where its words occur."""
    text, first = window.tokens.text, bisect_left(bounds, (window.start,))
    inside = bounds[first : bisect_left(bounds, (window.start + len(text),))]
    values = {text[one.value[0] - window.start : one.value[1] - window.start] for one in findings}
    return [
        (start, end)
        for start, end in (inside if len(inside) > 1 else ())
        if not any(value in text[start - window.start : end - window.start] for value in values)
    ]


def _findings(decoder: Decoder, window: _Window, hypothesis: Hypothesis) -> list[_Found]:
    grammar, text, offsets = cast(FactGrammar, hypothesis.state), window.tokens.text, window.tokens.offsets
    parts = grammar.parts if hypothesis.tokens[-1] == END else grammar.parts[:-1]
    used: list[Range] = []

    def place(part: Part) -> Range:
        """Where equal tokens occur more than once, facts are taken to follow the order of the text."""
        places = [(offsets[first][0], offsets[last - 1][1]) for first, last in grammar.places(part)]
        if part.mark == Mark.SUBJECT:
            return places[0]
        used.append(min(places, key=lambda p: (p in used or p == subject, bool(used) and p < used[-1], p)))
        return used[-1]

    found, fields, relation = [], iter(window.fields), ""
    subject: Range | None = None
    for part in parts:
        name = text[slice(*subject)] if subject else ""
        if part.mark == Mark.SUBJECT:
            subject = place(part)
        elif part.mark == Mark.RELATION:
            relation = next(fields, None) or decoder.vocabulary.decode(part.tokens)
        elif part.mark == Mark.VALUE:
            value = place(part)
            found.append(_Found(Fact(name, relation, text[slice(*value)], is_flag=False), value, subject))
        elif part.mark != Mark.ABSENT:
            fact = Fact(name, relation, "yes" if part.mark == Mark.YES else "no")
            spans = align(Record((fact,)), text).spans
            found.append(_Found(fact, (spans[0].start, spans[0].end) if spans else (0, len(text.rstrip())), subject))

    def shifted(where: Range) -> Range:
        return where[0] + window.start, where[1] + window.start

    return [_Found(f.fact, shifted(f.value), f.subject and shifted(f.subject)) for f in found]


def _with_subjects(text: str, bounds: list[Range], by_window: list[list[_Found]]) -> Iterator[_Found]:
    """Tie a pronoun, or a missing subject, to the last name that opened a sentence, and a surname to its full name."""
    topic: _Found | None = None
    names: dict[str, _Found] = {}
    for found in (found for window in by_window for found in window):
        subject = found.fact.subject
        owner = topic if not subject or _STANDS_FOR_SUBJECT.fullmatch(subject) else names.get(subject.lower())
        if owner is None and subject:
            owner = names[subject.lower()] = found
            if re.fullmatch(r"[A-Z][^\W\d]+(?: [A-Z][^\W\d]+){1,2}", subject):
                names.setdefault(subject.split()[-1].lower(), found)
        if found.subject:
            lead = text[_sentence_at(bounds, found.subject[0])[0] : found.subject[0]]
            if topic is None or re.fullmatch(r"(?:[^,]*, )?(?:[Tt]he )?", lead):
                topic = owner
        yield _Found(replace(found.fact, subject=owner.fact.subject), found.value, owner.subject) if owner else found


def _asserted(text: str, bounds: list[Range], found: list[_Found]) -> list[_Found]:
    def holds(one: _Found) -> bool:
        start, end = sentence = _sentence_at(bounds, one.value[0])
        places = (where for other in found for where in (other.value, other.subject) if where)
        others = [Span(0, *where) for where in places if start <= where[0] and where[1] <= end]
        return is_asserted(text, sentence, Span(0, *one.value), one.fact.relation, others)

    return [one for one in found if one.fact.flag is False or holds(one)]


def _sentence_at(bounds: list[Range], at: int) -> Range:
    return bounds[min(bisect_right(bounds, at, key=lambda bound: bound[1]), len(bounds) - 1)]


def _record(found: list[_Found], to: Notation) -> tuple[Record, tuple[Span, ...]]:
    """Each fact once. An MR about one named thing opens with its name."""
    distinct: dict[tuple[str, ...], _Found] = {}
    for one in found:
        if one.value != one.subject:
            distinct.setdefault((one.fact.subject, one.fact.relation.lower(), one.fact.value.lower()), one)
    kept, key = list(distinct.values()), tuple[int, ...]()
    if to == "mr" and len({one.fact.subject for one in kept}) == 1 and (where := kept[0].subject):
        name = kept[0].fact.subject
        kept, key = [_Found(Fact(name, "name", name), where, where), *kept], (0,)
    return Record(tuple(one.fact for one in kept), to, key=key), _spans(kept)


def _row(found: list[_Found], fields: Sequence[str], to: Notation) -> tuple[Record, tuple[Span, ...]]:
    """The first value that the text gives for each field. A field called name or title is the subject."""
    first = {one.fact.relation: one for one in reversed(found)}
    kept = [first[field] for field in fields if field in first]
    key = [i for i, one in enumerate(kept) if one.fact.relation.lower() in ("name", "title")][:1]
    subject = kept[key[0]].fact.value if key else ""
    return Record(tuple(replace(one.fact, subject=subject) for one in kept), to, key=tuple(key)), _spans(kept)


def _spans(found: list[_Found]) -> tuple[Span, ...]:
    return tuple(Span(i, *one.value) for i, one in enumerate(found))
