"""Rows of a table as records."""

from collections.abc import Sequence

from d2t.facts import Fact, Record


def records_from_rows(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[Record]:
    records = []
    for number, row in enumerate(rows, 1):
        cells = [(name, cell) for name, cell in zip(header, row, strict=True) if cell.strip()]
        key = tuple(i for i, (name, _) in enumerate(cells) if name.lower() in ("name", "article_title"))[:1]
        subject = cells[key[0]][1] if key else ""
        records.append(Record(tuple(Fact(subject, *cell) for cell in cells), "row", str(number), key))
    return records
