import pytest

from d2t.errors import UserError
from d2t.files import Source, described_output, limits, read_pairs, read_records, read_texts
from d2t.results import Described

LONG = "x" * (2 * limits.MAX_CELL_CHARACTERS)
AROUND = {
    "csv": ("name,text\nAda,Hull", "Cy,York"),
    "jsonl": ('{"name": "Ada", "text": "Hull"}', '{"name": "Cy", "text": "York"}'),
}
BAD_ROWS = {
    "wide": ("csv", "Bo,Leeds,UK", "line 3: 3 cells under 2 headers", ["Bo", "Leeds", "UK"]),
    "long": ("csv", f'Bo,"{LONG}\n,"', "line 3 has a cell over", ["Bo", f"{LONG}\n,"]),
    "cut": ("jsonl", '{"name": ', "line 2, column 10", ['{"name": ']),
    "list": ("jsonl", "[1]", "one JSON object", ["[1]"]),
    "half": ("jsonl", r'{"\ud800": 1, "\ud800": 2}', "2 times", [r'{"\ud800": 1, "\ud800": 2}']),
    "notation": ("jsonl", '{"mr": "name[Mill", "text": ""}', "not closed", ['{"mr": "name[Mill", "text": ""}']),
    "long value": ("jsonl", f'{{"text": "{LONG}"}}', "line 2 has a cell over", [f'{{"text": "{LONG}"}}']),
}


def source(kind, *middle):
    first, last = AROUND[kind]
    return Source("in", "\n".join([first, *middle, last]), kind)


@pytest.mark.parametrize("name", BAD_ROWS)
def test_a_bad_row_is_reported_in_its_place_and_costs_no_other(name):
    kind, line, cause, kept = BAD_ROWS[name]
    loaded = read_records(source(kind, line), keep_going=True)
    first, last = (record.facts for record in read_records(source(kind)).records)
    assert [(record.id, record.facts) for record in loaded.records] == [("1", first), ("2", ()), ("3", last)]
    output = described_output([Described(record, ()) for record in loaded.records], loaded)
    assert [obj.get("status") for obj in output.objects] == [None, "error", None]
    error, row = output.objects[1]["error"], output.table.rows[1]
    assert cause in error and [cell for cell in row if cell not in ("", "error", error)] == kept
    assert row[output.table.header.index("status")] == "error" and output.encode(".jsonl")


@pytest.mark.parametrize("name", ["wide", "long", "cut", "list"])
@pytest.mark.parametrize("read", [read_records, read_texts, read_pairs])
def test_other_readers_refuse_a_bad_row(read, name):
    kind, line, cause, _ = BAD_ROWS[name]
    with pytest.raises(UserError, match=cause):
        read(source(kind, line))


@pytest.mark.parametrize(("kind", "text"), [("csv", f"a,b\n1,{LONG}"), ("jsonl", "[1]\n[2]")], ids=["csv", "jsonl"])
def test_an_input_with_no_good_row_is_refused(kind, text):
    with pytest.raises(UserError, match="line"):
        read_records(Source("in", text, kind), keep_going=True)
