"""A record and a text that states it."""

from dataclasses import dataclass

from d2t.facts import Record
from d2t.wording.template import Template


@dataclass(frozen=True, slots=True)
class Pair:
    """The text is kept as a template, so that it can be filled with other values.

    `pronoun` and `continues` are as in a Brief. `absent` are fields that one might ask of the text, which it does not
    give.
    """

    record: Record
    template: Template
    pronoun: str = ""
    continues: bool = False
    absent: tuple[str, ...] = ()
