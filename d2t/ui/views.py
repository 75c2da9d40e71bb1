"""Results as HTML."""

from collections.abc import Sequence
from html import escape

from d2t import files
from d2t.errors import UserError
from d2t.facts import Notation, Record
from d2t.results import Checked, Described, Parsed
from d2t.ui import markup
from d2t.ui.drawing import draw_graph
from d2t.ui.markup import Mark, colour

_SHOWN = 50
_STATUS = {
    "checked": markup.status("Checked against the data", "good"),
    "plain": markup.status("Every value is stated, some in fixed wording", "warn"),
}


def descriptions(results: Sequence[Described], loaded: files.Loaded, *, as_graph: bool) -> str:
    failed = loaded.failures
    cards = [
        markup.card(markup.status(failed[i].cause, "bad")) if i in failed else _description(result, as_graph)
        for i, result in enumerate(results[:_SHOWN])
    ]
    notes = [*loaded.notes, f"{len(failed):,} of {len(results):,} rows failed."] if failed else loaded.notes
    has_files = len(results) > 1 or loaded.table
    footer = _footer(len(results), "descriptions", files.described_output(results, loaded)) if has_files else ""
    return (markup.note(" ".join(notes)) if notes else "") + "".join(cards) + footer


def parses(results: Sequence[Parsed], notation: Notation, fields: Sequence[str]) -> str:
    if fields and len(results) > 1:
        rows = [[escape(result.record.id), *_field_cells(result.record, fields)] for result in results[:_SHOWN]]
        shown = markup.card(markup.table(["id", *fields], rows))
    else:
        shown = "".join(_parse(result, notation, fields) for result in results[:_SHOWN])
    return shown + (_footer(len(results), "data", files.parsed_output(results, fields)) if len(results) > 1 else "")


def verdict(result: Checked) -> str:
    """Each problem has a number, which it carries in the list, in the text and in the data."""
    problems = list(enumerate(result.problems, 1))
    faults = [Mark(p.start, p.end, "fault", str(n)) for n, p in problems if p.start is not None and p.end is not None]
    faulty = {problem.fact for problem in result.problems}
    sound = [Mark(span.start, span.end, "sound") for span in result.spans if span.fact not in faulty]
    rows = []
    for i, fact in enumerate(result.record.facts):
        badges = "".join(markup.badge(str(n)) for n, problem in problems if problem.fact == i)
        cell = markup.value(fact.value, "fault" if badges else "sound") + badges
        rows.append([escape(fact.subject), escape(fact.relation), cell])
    count = f"{len(problems)} problem{'' if len(problems) == 1 else 's'}"
    heading = markup.status(count, "bad") if problems else markup.status("Faithful: no problems found", "good")
    items = "".join(f"<li>{markup.badge(str(n))}<b>{p.kind}</b> {escape(p.message)}</li>" for n, p in problems)
    return markup.card(
        heading + markup.marked(result.text, faults + sound) + (f'<ul class="problems">{items}</ul>' if items else ""),
        markup.table(["Subject", "Relation", "Value"], rows),
    )


def _description(result: Described, as_graph: bool) -> str:
    if not result.descriptions:
        return markup.card(markup.note(f"Row {result.record.id} has nothing to describe."))
    texts = [markup.marked(d.text, markup.fact_marks(d.spans)) + _STATUS[d.status] for d in result.descriptions]
    return markup.card(*texts, draw_graph(result.record) if as_graph else _slots(result.record))


def _parse(result: Parsed, notation: Notation, fields: Sequence[str]) -> str:
    record = result.record
    if fields and notation == "table":
        picture = markup.table(fields, [_field_cells(record, fields)])
    elif not record.facts:
        picture = markup.note("No facts were found in this text.")
    elif notation == "graph":
        picture = draw_graph(record)
    elif notation == "triples":
        rows = [
            [escape(f.subject), escape(f.relation), markup.value(f.value, colour(i))]
            for i, f in enumerate(record.facts)
        ]
        picture = markup.table(["Subject", "Relation", "Value"], rows)
    else:
        picture = _slots(record) if notation == "mr" else _tables(record)
    return markup.card(markup.marked(result.text, markup.fact_marks(result.spans)), picture)


def _slots(record: Record) -> str:
    parts = []
    for title, indices in _titled(record):
        slots = "".join(
            f"<div><dt>{escape(record.facts[i].relation)}</dt><dd>{_value(record, i)}</dd></div>" for i in indices
        )
        parts.append(f'{title}<dl class="slots">{slots}</dl>')
    return "".join(parts)


def _tables(record: Record) -> str:
    return "".join(
        title + markup.table([record.facts[i].relation for i in indices], [[_value(record, i) for i in indices]])
        for title, indices in _titled(record)
    )


def _titled(record: Record) -> list[tuple[str, list[int]]]:
    """The facts of each subject, under a heading unless one of them gives the name already."""
    groups: dict[str, list[int]] = {}
    for i, fact in enumerate(record.facts):
        groups.setdefault(fact.subject, []).append(i)
    return [
        (f"<h3>{escape(subject)}</h3>" if subject and set(record.key).isdisjoint(indices) else "", indices)
        for subject, indices in groups.items()
    ]


def _field_cells(record: Record, fields: Sequence[str]) -> list[str]:
    found = ([_value(record, i) for i, fact in enumerate(record.facts) if fact.relation == field] for field in fields)
    return [" ".join(values) or '<span class="absent">not given</span>' for values in found]


def _value(record: Record, index: int) -> str:
    return markup.value(record.facts[index].value, colour(index))


def _footer(count: int, stem: str, output: files.Output) -> str:
    links = "".join(_download(stem, suffix, output) for suffix in (".csv", ".xlsx", ".jsonl"))
    more = markup.note(f"The first {_SHOWN} of {count:,} are shown. The files have them all.") if count > _SHOWN else ""
    return f'{more}<div class="downloads">{links}</div>'


def _download(stem: str, suffix: str, output: files.Output) -> str:
    """A format that cannot hold the results costs only its own link."""
    try:
        return markup.download(stem + suffix, output.encode(suffix))
    except UserError as error:
        return markup.note(str(error))
