"""Holding a text against its data."""

from collections.abc import Collection

from d2t.facts import Record
from d2t.results import Checked
from d2t.wording.align import read
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import literal_problems

_NO_LEXICON = Lexicon()


def check_literal(record: Record, text: str) -> Checked:
    """Finds omitted values and subjects, wrong polarity, and invented numbers, names, units and currencies."""
    reading = read(record, text, _NO_LEXICON)
    return Checked(record, text, reading.spans, tuple(literal_problems(reading)))


def check(record: Record, text: str, lexicon: Lexicon, *, introduced: Collection[str] = ()) -> Checked:
    """Finds every way in which a text departs from a record.

    `introduced` are subjects that earlier sentences named, so that this text may use a pronoun for them.
    """
    reading = read(record, text, lexicon)
    return Checked(record, text, reading.spans, tuple(literal_problems(reading, introduced)))
