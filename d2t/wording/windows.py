"""Cutting a long text into runs of sentences that the parser can read at once. Nothing is left out."""

import re
from collections.abc import Iterator
from itertools import pairwise

import pysbd

_WINDOW = 330  # characters: about as many facts as the longest training texts state
_LONGEST_SENTENCE = 600
_REFERS_BACK = re.compile(
    r"(?:[^,.]{0,40}, |(?:In|On|By|Since) \S+ )?(?:(?i:s?he|it|they|his|her|its|their|this)\b|[Tt]he [a-z])"
)

Range = tuple[int, int]


def sentences(text: str) -> list[Range]:
    """The range of each sentence. One too long for the model is cut at a clause or, failing that, a space."""
    segmenter = pysbd.Segmenter(clean=False)
    cuts = [0]
    # A lone line break before a small letter is only wrapping. The segmenter is slow on long input, hence the pieces.
    for paragraph in re.finditer(r"(?:[^\n]|(?<!\n)\n(?=[a-z\d]))+", text):
        for start, end in _pieces(text, *paragraph.span(), 3000, (r"[a-z]{4}[.!?]\s+", r"\s+")):
            piece, at = re.sub(r"\s", " ", text[start:end]), 0
            for sentence in segmenter.segment(piece):
                if (found := piece.find(sentence.strip(), at)) >= 0:
                    cuts.append(start + found)
                    at = found + len(sentence.strip())
    whole = ((start, end) for start, end in pairwise([*cuts, len(text)]) if text[start:end].strip())
    return [part for span in whole for part in _pieces(text, *span, _LONGEST_SENTENCE, (r"[;,]\s+", r"\s+"))]


def windows(text: str, ranges: list[Range], by_topic: bool) -> list[Range]:
    """Sentences packed together where they fit. `by_topic`, only one that refers back joins those before it."""
    packed: list[Range] = []
    for start, end in ranges:
        if packed and end - packed[-1][0] <= _WINDOW and (not by_topic or _REFERS_BACK.match(text, start)):
            packed[-1] = (packed[-1][0], end)
        else:
            packed.append((start, end))
    return packed


def _pieces(text: str, start: int, end: int, longest: int, seams: tuple[str, ...]) -> Iterator[Range]:
    while end - start > longest:
        found = (list(re.compile(seam).finditer(text, start + longest // 3, start + longest)) for seam in seams)
        cut = next((matches[-1].end() for matches in found if matches), start + longest)
        yield start, cut
        start = cut
    yield start, end
