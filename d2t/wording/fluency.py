"""How stiffly a text reads, beyond what the model's own score says. A model finds repetition all too likely."""

import re
from collections import Counter


def stiffness(text: str, facts: int) -> int:
    """Counts sentences beyond one for every two or three facts, openings used again, and verbs said twice in one."""
    sentences = re.split(r"(?<=\.) (?=[A-Z])", text)
    openings = Counter(tuple(sentence.split()[:2]) for sentence in sentences)
    again = sum(count - 1 for count in openings.values())
    verbs = sum(max(0, sentence.split().count(verb) - 1) for sentence in sentences for verb in ("has", "have"))
    return max(0, len(sentences) - (2 * facts + 4) // 5) + again + verbs
