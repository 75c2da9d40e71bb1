"""The test that a text must pass to be shown as a description, or to be trained on as one."""

from d2t.facts import Span
from d2t.wording.check import check
from d2t.wording.lexicon import Lexicon
from d2t.wording.plan import Brief


def accepted_spans(brief: Brief, text: str, lexicon: Lexicon) -> tuple[Span, ...] | None:
    """Where a text states each fact, if it is whole sentences in which the checker finds no problem."""
    if not text.rstrip("\"'”)").endswith("."):
        return None
    introduced = {brief.record.facts[0].subject} if brief.continues else set()
    checked = check(brief.record, text, lexicon, introduced=introduced, pronoun=brief.pronoun)
    return None if checked.problems else checked.spans
