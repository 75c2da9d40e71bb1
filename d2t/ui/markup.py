"""Small pieces of HTML. Whatever came from a user is escaped here, or in the caller, before it joins any markup."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from typing import Literal

from d2t.facts import Span

_COLOURS = 8
_HINTS = {
    "describe": ("The description appears here", "Each value is highlighted in the colour of its fact."),
    "parse": ("The data appears here", "Each value is highlighted where the text gives it."),
    "check": ("The verdict appears here", "Omitted, altered and invented facts are marked on the data and the text."),
}


@dataclass(frozen=True, slots=True)
class Mark:
    """A stretch of text, its CSS class, and a small label to put after it."""

    start: int
    end: int
    style: str
    label: str = ""


def colour(fact: int) -> str:
    """The CSS class that a fact has wherever it is shown."""
    return f"c{fact % _COLOURS}"


def fact_marks(spans: Iterable[Span]) -> list[Mark]:
    return [Mark(span.start, span.end, colour(span.fact)) for span in spans]


def marked(text: str, marks: Sequence[Mark]) -> str:
    """The text as a paragraph. Where marks overlap, the one listed first is seen."""
    cuts = sorted({0, len(text), *(edge for mark in marks for edge in (mark.start, mark.end))})
    parts = []
    for start, end in pairwise(cuts):
        piece = escape(text[start:end])
        over = next((mark for mark in marks if mark.start <= start and end <= mark.end), None)
        parts.append(f'<mark class="{over.style}">{piece}</mark>' if over else piece)
        parts += [badge(mark.label) for mark in marks if mark.label and mark.end == end]
    return f'<p class="text" dir="auto">{"".join(parts)}</p>'


def badge(label: str) -> str:
    return f'<sup class="badge">{escape(label)}</sup>'


def value(text: str, style: str) -> str:
    return f'<mark class="{style}">{escape(text)}</mark>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """`header` is plain text, and each cell is HTML."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<div class="scroll"><table class="data"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def card(*sections: str) -> str:
    return f'<article class="card">{"".join(f"<section>{section}</section>" for section in sections)}</article>'


def status(text: str, tone: Literal["good", "warn", "bad"]) -> str:
    return f'<p class="status {tone}">{escape(text)}</p>'


def note(text: str) -> str:
    return f'<p class="note">{escape(text)}</p>'


def hint(tab: str) -> str:
    title, detail = _HINTS[tab]
    return f'<div class="hint"><b>{title}</b><span>{detail}</span></div>'


def error(message: str) -> str:
    return f'<div class="refusal" role="alert">{escape(message)}</div>'


def download(name: str, content: bytes) -> str:
    """The file travels inside the link, so no result is ever kept on the server's disk."""
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return f'<a class="download" download="{name}" href="{address}">Download {name}</a>'
