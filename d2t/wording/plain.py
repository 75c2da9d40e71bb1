"""The fixed sentences that state a fact when no text of the model's passes the check."""

from d2t.facts import Span
from d2t.wording.headers import header_words
from d2t.wording.plan import Brief
from d2t.wording.template import Slot, Template

POSSESSIVES = {"it": "its", "they": "their", "he": "his", "she": "her"}

_Piece = str | tuple[int, bool]  # words, or a fact's value (False) or subject (True)


def plain_template(brief: Brief) -> Template:
    """One sentence for each fact, true whatever its header means: "The weight of X is 5." """
    record = brief.record
    told = [i for i in range(len(record.facts)) if i not in record.key]
    text, slots = "", []
    for piece in (piece for i in told or record.key for piece in _sentence(brief, i)):
        if isinstance(piece, str):
            text += piece
        else:
            index, subject = piece
            words = record.facts[index].subject if subject else record.facts[index].value
            slots.append(Slot(len(text), len(text) + len(words), index, subject))
            text += words
    spans = {slot.fact: Span(slot.fact, slot.start, slot.end) for slot in reversed(slots) if not slot.subject}
    return Template(text.rstrip(), tuple(slots), tuple(sorted(spans.values(), key=lambda span: span.start)))


def _sentence(brief: Brief, index: int) -> list[_Piece]:
    record = brief.record
    fact = record.facts[index]
    header = header_words(fact.relation) or "value"
    if fact.flag is not None:
        header = f"answer to “{header}”"
    if brief.continues:
        return [f"{POSSESSIVES[brief.pronoun].capitalize()} {header} is ", (index, False), ". "]
    if index in record.key or not fact.subject:
        return [f"The {header} is ", (index, False), ". "]
    subject: list[_Piece] = [piece for i in record.key for piece in (" ", (i, False))] or [" ", (index, True)]
    return [f"The {header} {'of' if fact.flag is None else 'for'}", *subject, " is ", (index, False), ". "]
