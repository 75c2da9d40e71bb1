"""How stiffly a text reads, beyond what the model's own score says. A model finds repetition all too likely."""

import re
from collections import Counter

from d2t.facts import Record
from d2t.wording.literal import given_stems
from d2t.wording.words import name_stems, stem, words_of

# Verbs that the checker lets link any subject to any value, and that mislead where they do not fit.
_FILLERS = name_stems(
    "score count cover run fall belong carry reach take offer stand earn spend gain draw see handle follow bring tally "
    "require serve support measure list mark record comprise"
)


def fillers(record: Record, text: str) -> int:
    """Counts the linking verbs that no header asks for, as in "scores 270 for calories"."""
    return sum(stem(word) in _FILLERS - given_stems(record) for word in words_of(text))


def stiffness(text: str, facts: int) -> int:
    """Counts sentences beyond one for every two or three facts, openings used again, and verbs said twice in one."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", text)
    openings = Counter(tuple(sentence.split()[:2]) for sentence in sentences)
    again = sum(count - 1 for count in openings.values())
    verbs = sum(max(0, sentence.split().count(verb) - 1) for sentence in sentences for verb in ("has", "have"))
    return max(0, len(sentences) - (2 * facts + 4) // 5) + again + verbs
