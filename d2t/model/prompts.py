"""What the model reads and writes, as token ids. Training and serving both build them here.

Every prompt opens with the slot whose encoding the style or format vector replaces, then names its task.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from d2t.facts import Record
from d2t.model.vocabulary import END, Mark, Vocabulary
from d2t.wording.headers import header_words
from d2t.wording.plan import Brief


@dataclass(frozen=True, slots=True)
class Finding:
    """A fact as the parser writes it. Subject and value are tokens of the text; a value of None is not given."""

    subject: tuple[int, ...]
    relation: str
    value: tuple[int, ...] | bool | None


def describe_prompt(vocabulary: Vocabulary, brief: Brief) -> list[int]:
    """Ask for a text. A brief that continues an earlier sentence shows its pronoun in place of its subject."""
    record, marks = brief.record, vocabulary.marks
    hints = ((Mark.NOUN, record.noun), (Mark.PRONOUN, brief.pronoun), (Mark.SECTION, record.section))
    ids = [i for mark, words in hints if words for i in (marks[mark], *vocabulary.encode(words))]
    if brief.continues:
        ids.append(marks[Mark.CONTINUES])
    return _prompt(vocabulary, "describe", ids + _facts(vocabulary, record, named=not brief.continues))


def refer_prompt(vocabulary: Vocabulary, record: Record) -> list[int]:
    """Ask whether a record's subject is an "it" or a "they"."""
    noun = [vocabulary.marks[Mark.NOUN], *vocabulary.encode(record.noun)] if record.noun else []
    return _prompt(vocabulary, "refer", noun + _facts(vocabulary, record, named=True))


def parse_prompt(vocabulary: Vocabulary, text: Sequence[int], fields: Sequence[str] = ()) -> list[int]:
    """Ask for the facts of a text: all of them, or just these fields."""
    asked = [i for field in fields for i in relation_ids(vocabulary, header_words(field))]
    return _prompt(vocabulary, "fields" if fields else "parse", [*asked, vocabulary.marks[Mark.TEXT], *text])


def style_prompt(vocabulary: Vocabulary, text: str) -> list[int]:
    """The clean text from which the posterior reads a style."""
    return _prompt(vocabulary, "style", vocabulary.encode(text))


def relation_ids(vocabulary: Vocabulary, relation: str) -> list[int]:
    return [vocabulary.marks[Mark.RELATION], *vocabulary.encode(relation)]


def parse_target(vocabulary: Vocabulary, findings: Iterable[Finding]) -> list[int]:
    """The parser's answer. A subject is written once for each run of facts about it."""
    marks, ids = vocabulary.marks, []
    subject: tuple[int, ...] = ()
    for finding in findings:
        if finding.subject != subject:
            subject = finding.subject
            ids += [marks[Mark.SUBJECT], *subject]
        ids += relation_ids(vocabulary, finding.relation)
        if isinstance(finding.value, tuple):
            ids += [marks[Mark.VALUE], *finding.value]
        else:
            ids.append(marks[{True: Mark.YES, False: Mark.NO, None: Mark.ABSENT}[finding.value]])
    return [*ids, END]


def _prompt(vocabulary: Vocabulary, task: str, body: list[int]) -> list[int]:
    return [vocabulary.marks[Mark.SLOT], *vocabulary.encode(task), *body, END]


def _facts(vocabulary: Vocabulary, record: Record, named: bool) -> list[int]:
    marks, ids, subject = vocabulary.marks, [], ""
    for index, fact in enumerate(record.facts):
        if named and not record.key and fact.subject != subject:
            subject = fact.subject
            ids += [marks[Mark.SUBJECT], *vocabulary.encode(subject)]
        ids.append(marks[Mark.KEY if index in record.key else Mark.RELATION])
        ids += vocabulary.encode(header_words(fact.relation))
        if fact.flag is None:
            ids += [marks[Mark.VALUE], *vocabulary.encode(fact.value)]
        else:
            ids.append(marks[Mark.YES if fact.flag else Mark.NO])
    return ids
