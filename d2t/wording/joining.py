"""Joining the texts of a record's groups into one, with no run of short sentences where they meet."""

import re
from collections.abc import Collection, Sequence

from d2t.facts import Span
from d2t.results import Description

_OPENING = re.compile(r"(Its|Their|His|Her) |(It|They|He|She) ")
_BUSY = re.compile(r"[,;(]|\b(?:and|with|not|no)\b")
_LONGEST_JOINED = 150  # characters


def join(parts: Sequence[Description], subjects: Collection[str] = ()) -> Description:
    """One description. Two simple sentences that meet become one: "It has 3 rooms and is in Leeds."

    `subjects` are the names that have no span. Like the values, they are never changed.
    """
    text, spans, last = "", list[Span](), ""
    for part in parts:
        sentences = _sentences(part, subjects)
        opening, start, link = _OPENING.match(sentences[0]), 0, " " if text else ""
        joins = opening and last.endswith(".") and len(last + sentences[0]) <= _LONGEST_JOINED
        if opening and joins and not _BUSY.search(last + sentences[0]):
            same_subject = opening[2] and last.startswith(opening[0])
            text, start = text[:-1], opening.end()
            link = " and " if same_subject else f", and {opening[0].lower()}"
            sentences[0] = last + link + sentences[0]
        shift = len(text) + len(link) - start
        spans += (Span(span.fact, span.start + shift, span.end + shift) for span in part.spans)
        text, last = text + link + part.text[start:], sentences[-1]
    return Description(text, tuple(spans), "plain" if any(part.status == "plain" for part in parts) else "checked")


def _sentences(part: Description, subjects: Collection[str]) -> list[str]:
    """The sentences with each name blanked, so that only the wording's own marks count."""
    marks = list(part.text)
    named = (found.span() for name in subjects for found in re.finditer(re.escape(name), part.text))
    for start, end in (*named, *((span.start, span.end) for span in part.spans)):
        words = part.text[start:end]
        marks[start:end] = ("," if _BUSY.search(words) else "_") * len(words)
    return re.split(r"(?<=\.) ", "".join(marks))
