"""Whether a sentence asserts what it mentions, or only denies, doubts or supposes it."""

import re
from collections.abc import Iterable

from d2t.facts import Span

_CLAUSE = re.compile(r"[,;:(—]\s|\b(?:but|and|though|although|while|whereas|instead|yet|so|because|with|who|which)\b")
_DENIAL = re.compile(
    r"(?:\b(?:[Nn]ot|[Nn]ever|[Nn]either|nor|cannot|no longer|denie[sd]|rather than)\b|n['’]t\b)"
    r"(?! (?:only|just|far|too far|until|more than|less than|exceed|bad)\b)"
)
_DOUBT = re.compile(
    r"\b(?:might|may|could|would(?! (?:later|go on|like))|[Pp]erhaps|[Mm]aybe|[Pp]ossibly|allegedly|rumou?red"
    r"|(?:hop|wish|consider|dream)(?:e|es|s|ed|ing)(?= )|plan(?:s|ned|ning)(?= to)|if|unless|whether)\b"
)
_SUPPOSITION = re.compile(r"\W*(?:If|Unless|Suppose|Imagine|Had it|Were it)\b|.*\?\W*$", re.DOTALL)


def is_asserted(text: str, sentence: tuple[int, int], span: Span, relation: str, others: Iterable[Span]) -> bool:
    """Whether the words before a span, in its clause, leave it a plain statement.

    Words within the `others` spans belong to those facts, as the "not" of "a not family-friendly pub" does.
    A doubt that the relation itself names, such as a planned date, is what was asked for.
    """
    start, end = sentence
    words = list(text[start:end])
    for other in (*others, span):
        for at in range(max(other.start, start), min(other.end, end)):
            words[at - start] = "_"
    masked = "".join(words)
    clause = _CLAUSE.split(masked[: span.start - start])[-1]
    doubts = [doubt for doubt in _DOUBT.findall(clause) if doubt[:4].lower() not in relation.lower()]
    return not (doubts or _DENIAL.search(clause) or _SUPPOSITION.match(masked))
