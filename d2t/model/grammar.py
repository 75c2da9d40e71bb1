"""Grammars that constrain decoding, so that a parse is always well formed.

    facts  = (SUBJECT words (RELATION words value)+)* END      an MR or a table may leave out its first subject
    fields = (RELATION the-next-field (value | ABSENT))+ END
    value  = VALUE words | YES | NO

Given a text, the words of a subject or a value must be a run of its tokens, from a word's start to a word's end.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from d2t.facts import Notation
from d2t.model.vocabulary import END, Mark, Tokens, Vocabulary

_LONGEST_RELATION = 16


@dataclass(frozen=True, slots=True)
class OneOf:
    """A single token out of a few."""

    tokens: tuple[int, ...]

    def allowed(self) -> tuple[Collection[int], bool]:
        return self.tokens, False

    def advance(self, token: int) -> "OneOf":
        return OneOf((END,))


@dataclass(frozen=True, slots=True)
class Part:
    """A mark and the tokens written after it. `starts` are the positions in the text at which those tokens occur."""

    mark: Mark
    tokens: tuple[int, ...] = ()
    starts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class _Rules:
    marks: dict[Mark, int]
    by_id: dict[int, Mark]
    needs_subject: bool
    fields: tuple[tuple[int, ...], ...]
    text: tuple[int, ...] | None
    starts: tuple[int, ...]
    ends: frozenset[int]
    space: int


@dataclass(frozen=True, slots=True)
class FactGrammar:
    """The parts written so far, and what may follow them."""

    rules: _Rules
    parts: tuple[Part, ...] = ()
    relations: int = 0

    def allowed(self) -> tuple[Collection[int], bool]:
        rules, marks = self.rules, self.rules.marks
        if not self.parts:
            return self._after_fact(), False
        part = self.parts[-1]
        if part.mark == Mark.RELATION:
            answers = [marks[Mark.VALUE], marks[Mark.YES], marks[Mark.NO]]
            if rules.fields:
                rest = rules.fields[self.relations - 1][len(part.tokens) :]
                return rest[:1] or [*answers, marks[Mark.ABSENT]], False
            named = any(token != rules.space for token in part.tokens)
            return answers if named else [], not named or len(part.tokens) < _LONGEST_RELATION
        if part.mark not in (Mark.SUBJECT, Mark.VALUE):
            return self._after_fact(), False
        closers = [marks[Mark.RELATION]] if part.mark == Mark.SUBJECT else self._after_fact()
        if rules.text is None:
            return closers if any(token != rules.space for token in part.tokens) else [], True
        reached = [start + len(part.tokens) for start in part.starts]
        following = {rules.text[position] for position in reached if position < len(rules.text)}
        return following.union(closers if part.tokens and not rules.ends.isdisjoint(reached) else ()), False

    def advance(self, token: int) -> "FactGrammar":
        rules = self.rules
        if token == END:
            return self
        if (mark := rules.by_id.get(token)) is not None:
            part = Part(mark, starts=rules.starts if mark in (Mark.SUBJECT, Mark.VALUE) else ())
            return FactGrammar(rules, (*self.parts, part), self.relations + (mark == Mark.RELATION))
        part, text = self.parts[-1], rules.text or ()
        at = len(part.tokens)
        starts = tuple(start for start in part.starts if start + at < len(text) and text[start + at] == token)
        return replace(self, parts=(*self.parts[:-1], Part(part.mark, (*part.tokens, token), starts)))

    def places(self, part: Part) -> list[tuple[int, int]]:
        """The token ranges of the text that a subject or a value may have been copied from."""
        ranges = ((start, start + len(part.tokens)) for start in part.starts)
        return [(start, end) for start, end in ranges if start < end and end in self.rules.ends]

    def _after_fact(self) -> list[int]:
        rules = self.rules
        if rules.fields:
            return [rules.marks[Mark.RELATION] if self.relations < len(rules.fields) else END]
        relation = [rules.marks[Mark.RELATION]] if self.parts or not rules.needs_subject else []
        return [END, rules.marks[Mark.SUBJECT], *relation]


def fact_grammar(
    vocabulary: Vocabulary, notation: Notation, text: Tokens | None = None, fields: Sequence[str] = ()
) -> FactGrammar:
    """The grammar's first state. Without a text, subjects and values are free words."""
    starts, ends = _word_edges(text) if text else ((), ())
    return FactGrammar(
        _Rules(
            marks=vocabulary.marks,
            by_id={token: mark for mark, token in vocabulary.marks.items()},
            needs_subject=notation in ("graph", "triples"),
            fields=tuple(tuple(vocabulary.encode(field)) for field in fields),
            text=text.ids if text else None,
            starts=tuple(starts),
            ends=frozenset(ends),
            space=vocabulary.space,
        )
    )


def _word_edges(tokens: Tokens) -> tuple[list[int], list[int]]:
    """Where a span may start and end: never inside a word or a number, nor between a number and its minus sign."""
    text = tokens.text

    def inside(at: int) -> bool:
        if not 0 < at < len(text):
            return False
        before, here, after = text[max(0, at - 2) : at].rjust(2), text[at], text[at + 1 : at + 2]
        return (
            # Scripts from U+2E80 on are written without spaces, so any of their characters may end a word.
            ((before[1] + here).isalnum() and max(before[1], here) < "\u2e80")
            or (before[1].isdigit() and here in ".," and after.isdigit())
            or (here.isdigit() and before[1] in ".," and before[0].isdigit())
            or (here.isdigit() and before[1] in "-−" and before[0] in " (")
        )

    visible = [(i, start, end) for i, (start, end) in enumerate(tokens.offsets) if start < end]
    return [i for i, start, _ in visible if not inside(start)], [i + 1 for i, _, end in visible if not inside(end)]
