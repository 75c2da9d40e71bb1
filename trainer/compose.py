"""Composing faithful pairs from the phrasebook: a random row, some of its columns, and one of many ways to say them.

Columns are borrowed from other tables, and header words are exchanged in header and wording alike, so that the model
must read its headers and cannot recite a table's text.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from d2t.facts import Fact, Record, Span
from d2t.wording.agreement import article
from d2t.wording.headers import header_words
from d2t.wording.plan import GROUP_SIZE
from d2t.wording.standins import kind_of
from d2t.wording.template import Slot, Template
from trainer.pair import Pair
from trainer.phrasebook import SLOT, Entry, columns, read_flags
from trainer.sentences import answered, denied, joined, later_sentence, shortened

# Places in a wording where one word can stand for another of its class.
_CLASSES = {
    "noun": re.compile(
        r"(?:~|\b(?:an?|the|[Ii]ts|[Tt]heir|no) )(?:[a-z]+ )??([a-z]{4,})(?<!ed)(?<!s)(?= of \{| is | was )"
    ),
    "modifier": re.compile(r"(?:~|\b(?:an?|the|[Ii]ts|[Tt]heir) )([a-z]{3,})(?= [a-z]+ (?:of \{|is |was ))"),
    "plural": re.compile(r"\b(?:has|have|had|with) \{\d+\} (?:[a-z]+ )?([a-z]{3,}s)\b"),
    "participle": re.compile(r"\b(?:is|was|are|were|been|not) ([a-z]{3,}ed)\b"),
}


@dataclass(slots=True)
class _Draft:
    """A row being worded. Borrowed columns are appended to it."""

    header: list[str]
    cells: list[str]
    flags: set[int]
    answers: list[bool]
    pronoun: str
    used: set[int] = field(default_factory=set)


class Composer:
    """Draws pairs from phrasebook entries."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._lenders = {person: [e for e in entries if e.person == person] for person in (False, True)}
        self._lenders[False] += read_flags()
        firsts = (phrase.split()[0] for entry in entries for phrase in entry.phrases)
        self._verbs = {word for word in firsts if re.fullmatch(r"[a-z]+[^s]s", word)}
        self._words = {
            kind: sorted(
                {word for e in entries for word in pattern.findall(" ".join(e.phrases)) if _in_header(word, e)}
            )
            for kind, pattern in _CLASSES.items()
        }

    def compose(self, rng: random.Random, for_parsing: bool = False) -> Pair:
        """A pair. One for parsing may be longer, guess a gender, and deny or doubt what it does not state."""
        while True:
            if pair := self._attempt(rng.choice(self.entries), rng, for_parsing):
                return pair

    def as_written(self) -> Iterator[tuple[Record, str]]:
        """Every phrase and text once, or once for each answer, with no columns borrowed and no words exchanged."""
        for entry in [*self.entries, *read_flags()]:
            phrases = (f"Its {p[1:]}." if p.startswith("~") else f"It {p}." for p in entry.phrases)
            texts = (re.sub(r"[\[\]]", "", text).replace("@", "it") for text in entry.texts)
            for markup in (*phrases, *texts):
                stated = columns(markup)
                row = next((row for row in entry.rows if all(row[c] for c in stated)), None)
                for answer in (True, False)[: 1 + bool(entry.flags.intersection(stated))] if row else ():
                    draft = _Draft(
                        list(entry.header), list(row or ()), set(entry.flags), [answer] * len(entry.header), ""
                    )
                    record = Record(_facts(draft, "", stated), "row")
                    yield record, _render(answered(markup, draft.answers), stated, record).text

    def _attempt(self, entry: Entry, rng: random.Random, for_parsing: bool) -> Pair | None:
        cells, key = list(rng.choice(entry.rows)), columns(entry.subject)
        if not all(cells[c] for c in key) or entry.flags.intersection(key):
            return None
        subject, noun = _subject(entry, cells, rng)
        pronoun = "they" if entry.person and (key or noun) else "it"
        from_text = bool(entry.texts) and rng.random() < 0.62 and (pronoun == "they") == entry.person
        if pronoun == "they" and not from_text and rng.random() < (0.7 if for_parsing else 0.25):
            pronoun = rng.choice(("he", "she"))
        draft = _Draft(list(entry.header), cells, set(entry.flags), [rng.random() < 0.5 for _ in cells], pronoun)
        draft.used.update(key)
        continues = rng.random() < (0.12 if for_parsing else 0.3)
        most = GROUP_SIZE + 4 * for_parsing
        if from_text:
            sentences = self._from_text(entry, draft, continues, most, rng)
        else:
            sentences = self._from_phrases(entry, draft, continues, most, rng)
        stated = columns(" ".join(sentences))
        if not 0 < len(stated) <= most or len(set(stated)) < len(stated) or not all(draft.cells[c] for c in stated):
            return None
        if for_parsing and rng.random() < 0.25:
            self._add_denial(entry, draft, sentences, rng)
        markup = self._respelled(" ".join(sentences), draft, stated, rng)
        if markup.count("@") != (not continues):
            return None
        order = sorted(stated, key=lambda c: c if c < len(entry.header) else rng.uniform(0, len(entry.header)))
        if rng.random() < 0.25:
            rng.shuffle(order)
        absent = tuple(name for c, name in enumerate(entry.header) if c not in {*stated, *key})
        named = [] if continues else key
        name = " ".join(cells[c] for c in named)
        record = Record(_facts(draft, name, [*named, *order]), "row", key=tuple(range(len(named))), noun=noun)
        template = _render(markup.replace("@", subject), [*named, *order], record)
        return Pair(record, template, pronoun, continues, absent)

    def _from_text(self, entry: Entry, draft: _Draft, continues: bool, most: int, rng: random.Random) -> list[str]:
        available = {c for c, cell in enumerate(draft.cells) if cell}
        text = answered(rng.choice(entry.texts), draft.answers)
        first, *later = shortened(text, available, rng.choice((0, 0, 0.2, 0.5)), rng)
        rate = rng.choice((0, 0, 0.3, 0.6))
        later = [s for s in later if columns(s) and set(columns(s)) <= available and rng.random() >= rate]
        if not continues:
            later.insert(0, first)
        elif draft.pronoun == "it" and not re.search(r"@[,']|\w @", first) and rng.random() < 0.5:
            later.insert(0, first.replace("@", "it"))
        while len(columns(" ".join(later))) > most and len(later) > 1:
            later.pop(rng.randrange(1, len(later)))
        draft.used.update(columns(" ".join(later)))
        if later and len(columns(" ".join(later))) < most and rng.random() < 0.3:
            borrowed = [phrase for _ in range(rng.choice((1, 2))) if (phrase := self._borrow(draft, rng))]
            if borrowed:
                later.insert(rng.randint(1, len(later)), later_sentence(borrowed, draft.pronoun, self._verbs))
        return later

    def _from_phrases(self, entry: Entry, draft: _Draft, continues: bool, most: int, rng: random.Random) -> list[str]:
        count = rng.randint(1, most)
        foreign = rng.choice((0, 0, 0.3, 0.7))
        own = [c for c, cell in enumerate(draft.cells) if cell and c not in draft.used]
        wanted = set(rng.sample(own, min(len(own), sum(rng.random() >= foreign for _ in range(count)))))
        phrases = []
        # Phrases that join columns come first, then those with a verb of their own.
        for phrase in sorted(entry.phrases, key=lambda p: rng.random() - 0.45 * len(columns(p)) + 0.5 * (p[0] == "~")):
            if set(columns(phrase)) <= wanted - draft.used:
                draft.used.update(columns(phrase))
                phrases.append(answered(phrase, draft.answers))
        phrases.sort(key=lambda phrase: min(columns(phrase)))
        for _ in range(count - len(wanted) if foreign else 0):
            if borrowed := self._borrow(draft, rng):
                phrases.insert(rng.randint(0, len(phrases)), borrowed)
        if not phrases:
            return []
        return joined(phrases, not continues, draft.pronoun, self._verbs, rng)

    def _borrow(self, draft: _Draft, rng: random.Random) -> str | None:
        """A phrase of another table, whose columns join the draft."""
        lender = rng.choice(self._lenders[draft.pronoun != "it"] or self.entries)
        phrase, row = rng.choice(lender.phrases), rng.choice(lender.rows)
        known = {header_words(name) for name in draft.header}
        if any(not row[c] or header_words(lender.header[c]) in known for c in columns(phrase)):
            return None
        moved = {c: len(draft.header) + i for i, c in enumerate(columns(phrase))}
        for old, new in moved.items():
            draft.header.append(lender.header[old])
            draft.cells.append(row[old])
            draft.answers.append(rng.random() < 0.5)
            draft.flags.update([new] if old in lender.flags else [])
        return answered(re.sub(r"\{(\d+)", lambda slot: f"{{{moved[int(slot[1])]}", phrase), draft.answers)

    def _add_denial(self, entry: Entry, draft: _Draft, sentences: list[str], rng: random.Random) -> None:
        free = {c for c, cell in enumerate(draft.cells) if cell} - draft.used - draft.flags
        phrases = [phrase for phrase in entry.phrases if set(columns(phrase)) <= free]
        if phrases and (sentence := denied(rng.choice(phrases), draft.pronoun, self._verbs, rng)):
            literal = SLOT.sub(lambda slot: re.sub(r"[@{}]", "", draft.cells[int(slot[1])]), sentence)
            sentences.insert(rng.randint(1, len(sentences)), literal)

    def _respelled(self, markup: str, draft: _Draft, stated: list[int], rng: random.Random) -> str:
        """Exchange some words that a wording shares with one header, or put a modifier before them, in both."""
        rate = rng.choice((0, 0, 0.3, 0.7))
        for kind, pattern in _CLASSES.items() if rate else ():
            for word in dict.fromkeys(pattern.findall(markup)):
                whole = re.compile(rf"\b{word}\b")
                owners = [c for c in stated if whole.search(header_words(draft.header[c]))]
                if len(owners) != 1 or len(whole.findall(markup)) != 1 or not self._words[kind] or rng.random() > rate:
                    continue
                new = rng.choice(self._words[kind])
                if kind == "noun" and self._words["modifier"] and rng.random() < 0.4:
                    new = f"{rng.choice(self._words['modifier'])} {word}"
                draft.header[owners[0]] = whole.sub(new, header_words(draft.header[owners[0]]))
                markup = re.sub(rf"\ban? (?={word}\b)", f"{article(new)} ", markup)
                markup = whole.sub(new, markup)
        return markup


def in_other_notation(pair: Pair, rng: random.Random) -> Pair:
    """A row's pair as an MR or, if one column names it and no word labels that name, as a graph or a titled table."""
    record, template = pair.record, pair.template
    pronoun = pair.pronoun if pair.continues or pair.pronoun in ("he", "she") else ""
    name = next((slot for slot in template.slots if slot.fact in record.key), None)
    bare = name and len(record.key) == 1 and re.search(r"(?:^|, |of )(?:[Tt]he )?$", template.text[: name.start])
    if not (bare or pair.continues) or rng.random() < 0.3:
        return replace(pair, record=replace(record, notation="mr"), pronoun=pronoun)
    shift = len(record.key)
    slots = tuple(replace(s, fact=max(0, s.fact - shift), subject=s.fact < shift) for s in template.slots)
    spans = tuple(replace(s, fact=s.fact - shift) for s in template.spans if s.fact >= shift)
    titled = Record(record.facts[shift:], "graph" if rng.random() < 0.7 else "table")
    return replace(pair, record=titled, template=Template(template.text, slots, spans), pronoun=pronoun)


def _in_header(word: str, entry: Entry) -> bool:
    return any(word in header_words(name).split() for name in entry.header)


def _facts(draft: _Draft, subject: str, order: list[int]) -> tuple[Fact, ...]:
    values = {c: ("yes" if draft.answers[c] else "no") if c in draft.flags else draft.cells[c] for c in order}
    return tuple(Fact(subject, draft.header[c], values[c], is_flag=c in draft.flags) for c in order)


def _subject(entry: Entry, cells: list[str], rng: random.Random) -> tuple[str, str]:
    """How to name the row, and the noun that the user is taken to have given. No noun is used unless it is given."""
    noun = entry.noun if rng.random() < 0.4 else ""
    key = columns(entry.subject)
    if not key:
        return f"this {noun or 'entry'}", noun
    labels = set(re.findall(r"[a-z]+", SLOT.sub("", entry.subject).lower())) - {"the", "of"}
    given = " ".join(header_words(entry.header[c]).lower() for c in key)
    coded = len(key) == 1 and kind_of(cells[key[0]]) in ("number", "code")
    if all(label in given for label in labels) and (labels or not coded or not noun):
        return entry.subject, noun
    if coded:
        return f"{noun or 'entry'} {{{key[0]}}}", noun
    if noun and all(label in f"{given} {noun}" for label in labels):
        return entry.subject, noun
    return " ".join(f"{{{c}}}" for c in key), noun


def _render(markup: str, order: list[int], record: Record) -> Template:
    """The template of a markup whose columns, in `order`, are the record's facts."""
    markup = re.sub(r"(?:^|(?<=[a-z}]\. ))(?:[a-z]+(?= )|[a-z])", lambda first: first[0].capitalize(), markup)
    text, done, slots, spans = "", 0, [], []
    for found in SLOT.finditer(markup):
        text, done, fact = text + markup[done : found.start()], found.end(), order.index(int(found[1]))
        value = "" if found[4] else record.facts[fact].value
        spans.append(Span(fact, len(text), len(text) + len(value)))
        if value:
            slots.append(Slot(len(text), len(text) + len(value), fact))
        text += value
    return Template(text + markup[done:], tuple(slots), tuple(spans))
