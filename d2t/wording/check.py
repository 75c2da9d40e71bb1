"""Holding a text against its data."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from difflib import SequenceMatcher

from d2t.facts import Record
from d2t.results import Checked, Problem
from d2t.wording.align import Reading, read
from d2t.wording.claims import claim_problems
from d2t.wording.direction import direction_problems
from d2t.wording.evidence import fit
from d2t.wording.lexicon import Lexicon
from d2t.wording.literal import label, literal_problems, omission_of
from d2t.wording.placement import anchors_of, placement_problems
from d2t.wording.topics import topic_problems

_NO_LEXICON = Lexicon()
_ALIKE = 0.5


def check_literal(record: Record, text: str) -> Checked:
    """Finds omitted values and subjects, wrong polarity, and invented numbers, names, units and currencies."""
    reading = read(record, text, _NO_LEXICON)
    return Checked(record, text, reading.spans, _tidy(literal_problems(reading), reading))


def check(
    record: Record, text: str, lexicon: Lexicon, *, introduced: Collection[str] = (), pronoun: str = ""
) -> Checked:
    """Finds every way in which a text departs from a record.

    `introduced` are subjects that earlier sentences named, so that this text may use a pronoun for them.
    `pronoun` is "he" or "she" if facts outside this record give the subject's gender.
    """
    reading = read(record, text, lexicon)
    anchors = anchors_of(reading)
    fits = {i: fit(reading.evidence[i], anchor, reading.passage) for i, anchor in anchors.items()}
    problems = [
        *literal_problems(reading, introduced),
        *placement_problems(reading, anchors, fits),
        *direction_problems(reading, anchors, fits, lexicon),
        *topic_problems(reading, anchors, fits, introduced),
        *claim_problems(reading, fits, lexicon, pronoun),
    ]
    return Checked(record, text, reading.spans, _tidy(problems, reading))


def _tidy(problems: Iterable[Problem], reading: Reading) -> tuple[Problem, ...]:
    """One problem for each fault, in the text's order, with omissions last."""
    unplaced: list[Problem] = []
    placed: dict[tuple[int, int], Problem] = {}
    for problem in problems:
        if problem.start is None or problem.end is None:
            unplaced.append(problem)
        else:
            placed.setdefault((problem.start, problem.end), problem)
    if not unplaced and not placed:
        return ()
    placed = _join_inventions(placed, reading.passage.text)
    omissions = [problem for problem in unplaced if not _mark_altered(problem, placed, reading)]
    return (*(placed[extent] for extent in sorted(placed)), *omissions)


def _join_inventions(placed: dict[tuple[int, int], Problem], text: str) -> dict[tuple[int, int], Problem]:
    """Makes one problem of a run of unsupported words, such as a name or a date."""
    joined: dict[tuple[int, int], Problem] = {}
    for (start, end), problem in sorted(placed.items()):
        previous = next(reversed(joined), None)
        if previous and joined[previous].kind == problem.kind == "invented" and end <= previous[1]:
            continue
        if (
            previous
            and joined[previous].kind == problem.kind == "invented"
            and text[previous[1] : start] in ("", " ", "-", "/", ":")
        ):
            del joined[previous]
            start = previous[0]
            problem = Problem("invented", f"Nothing in the data supports “{text[start:end]}”.", None, start, end)
        joined[start, end] = problem
    return joined


def _mark_altered(omission: Problem, placed: dict[tuple[int, int], Problem], reading: Reading) -> bool:
    """Turns an invention that stands in for an omitted value into an alteration of it."""
    i, passage = omission.fact, reading.passage
    if i is None or omission != omission_of(reading.record, i) or reading.record.facts[i].flag is not None:
        return False
    fact = reading.record.facts[i]
    beside = [passage.extent(at, at) for clue in reading.evidence[i].clues for at in clue.said]

    def likeness(extent: tuple[int, int]) -> float:
        written = passage.text[extent[0] : extent[1]]
        near = any(min(abs(start - extent[1]), abs(extent[0] - end)) <= len(" was ") for start, end in beside)
        alike = written[-1].isdecimal() == fact.value[-1].isdecimal() and not written.islower()
        return SequenceMatcher(None, written.lower(), fact.value[:200].lower()).ratio() + _ALIKE * (near and alike)

    best = max((extent for extent in placed if placed[extent].kind == "invented"), key=likeness, default=None)
    if best is None or likeness(best) < _ALIKE:
        return False
    message = f"The text has “{passage.text[best[0] : best[1]]}” where {label(fact)} is “{fact.value}”."
    placed[best] = replace(placed[best], kind="altered", message=message, fact=i)
    return True
