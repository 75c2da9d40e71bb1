"""Describing: plan, write, check and fill."""

from collections.abc import Sequence
from dataclasses import dataclass

from d2t.facts import Record, Span
from d2t.model.decoder import Decoder
from d2t.pronouns import choose_pronouns
from d2t.results import Described, Description
from d2t.wording.joining import join
from d2t.wording.lexicon import Lexicon
from d2t.wording.plain import plain_template
from d2t.wording.plan import Brief, Group, plan, split
from d2t.wording.readable import readable, with_longitude
from d2t.wording.sites import subjects_of
from d2t.wording.standins import all_stand_ins, needed_stand_ins
from d2t.wording.template import Template, fill
from d2t.writer import Writer


@dataclass(frozen=True, slots=True)
class _Passage:
    """A group of one of the records, and where in that record's text it belongs."""

    record: int
    place: tuple[int, ...]
    group: Group


class Describer:
    """Describes records with one model."""

    def __init__(self, decoder: Decoder, lexicon: Lexicon) -> None:
        self._decoder, self._writer = decoder, Writer(decoder, lexicon)

    def row_pronouns(self, records: Sequence[Record]) -> list[str]:
        """The pronoun of each record that is a row. They are chosen together, so that a whole table agrees."""
        rows = [i for i, record in enumerate(records) if record.notation == "row" and record.facts]
        chosen = dict(zip(rows, choose_pronouns(self._decoder, [records[i] for i in rows]), strict=True))
        return [chosen.get(i, "") for i in range(len(records))]

    def describe(self, records: Sequence[Record], pronouns: Sequence[str]) -> list[Described]:
        """A group with no passing candidate is split, and a single fact with none gets a fixed sentence."""
        done: list[dict[tuple[int, ...], Description]] = [{} for _ in records]
        pending = [_Passage(r, (g,), group) for r, record in enumerate(records) for g, group in enumerate(plan(record))]
        worded = [with_longitude(record) for record in records]
        while pending:
            briefs = self._briefs(worded, pronouns, pending)
            templates = self._writer.write([self._with_stand_ins(brief) for brief in briefs])
            passages, pending = pending, []
            for passage, brief, template in zip(passages, briefs, templates, strict=True):
                parts = [] if template else split(records[passage.record], passage.group)
                if len(parts) > 1:
                    pending += [_Passage(passage.record, (*passage.place, i), part) for i, part in enumerate(parts)]
                else:
                    done[passage.record][passage.place] = _filled(template, brief, passage.group)
        return [
            Described(record, (_joined(record, parts),) if parts else ())
            for record, parts in zip(records, done, strict=True)
        ]

    def _briefs(self, records: Sequence[Record], pronouns: Sequence[str], passages: list[_Passage]) -> list[Brief]:
        def subject_of(passage: _Passage) -> tuple[int, str]:
            return passage.record, records[passage.record].facts[passage.group.facts[0]].subject

        open_questions = list(
            dict.fromkeys(subject_of(p) for p in passages if p.group.continues and not pronouns[p.record])
        )
        about = [
            records[r].select(i for i, fact in enumerate(records[r].facts) if fact.subject == subject)
            for r, subject in open_questions
        ]
        answers = dict(zip(open_questions, choose_pronouns(self._decoder, about), strict=True))
        return [
            Brief(
                records[p.record].select(p.group.facts),
                pronouns[p.record] or (answers[subject_of(p)] if p.group.continues else ""),
                p.group.continues,
            )
            for p in passages
        ]

    def _with_stand_ins(self, brief: Brief) -> Brief:
        record, survives = brief.record, self._decoder.vocabulary.survives
        shown = all_stand_ins(record) if record.notation == "row" else needed_stand_ins(record, survives)
        return Brief(shown, brief.pronoun, brief.continues)


def _filled(template: Template | None, brief: Brief, group: Group) -> Description:
    filled = fill(template or plain_template(brief), readable(brief.record))
    spans = tuple(Span(group.facts[span.fact], span.start, span.end) for span in filled.spans)
    return Description(filled.text, spans, "checked" if template else "plain")


def _joined(record: Record, parts: dict[tuple[int, ...], Description]) -> Description:
    return join([parts[place] for place in sorted(parts)], subjects_of(record))
