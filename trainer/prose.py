"""Model-written free prose with its fields marked inline, which teaches parsing.

`{city,location=Ronda}` marks a value and names its field, `{*name=Ada}` the subject, and `{?pool=no=has no pool}` the
words that answer a yes/no field.
"""

import random
import re
from collections.abc import Mapping
from typing import Any

from d2t.facts import Fact, Record, Span
from d2t.wording.template import Slot, Template
from trainer.pair import Pair

_MARK = re.compile(r"\{(?P<role>[*?]?)(?P<fields>[^={}]+)=(?:(?P<answer>yes|no)=)?(?P<words>[^{}]+)\}")


def prose_pair(line: Mapping[str, Any], rng: random.Random) -> Pair:
    """The line's pair, with one of each field's names."""
    marks = list(_MARK.finditer(line["text"]))
    key = tuple(i for i, mark in enumerate(marks) if mark["role"] == "*")[:1]
    subject = marks[key[0]]["words"] if key else ""
    text, done, facts, spans = "", 0, [], []
    for i, mark in enumerate(marks):
        text += line["text"][done : mark.start()]
        spans.append(Span(i, len(text), len(text) + len(mark["words"])))
        text, done = text + mark["words"], mark.end()
        field = rng.choice(mark["fields"].split(",")).strip()
        facts.append(Fact(subject, field, mark["answer"] or mark["words"], is_flag=bool(mark["answer"])))
    slots = tuple(Slot(span.start, span.end, span.fact) for span in spans if facts[span.fact].flag is None)
    template = Template(text + line["text"][done:], slots, tuple(spans))
    return Pair(Record(tuple(facts), "row", key=key), template, absent=tuple(line["absent"]))
