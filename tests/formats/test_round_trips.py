import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.facts import NOTATIONS, Fact, Record
from d2t.formats import read, write

AWKWARD = [
    *'\\[]<>|:,;_" \n\r\t\u00a0\u2028',
    *("[HEAD]", "[TYPE]", "[TAIL]", "<cell>", "</cell>", "<table>", "<page_title>", "</col_header>"),
    *(" : ", " | ", "\\u0020", "\\ud800", "u000a", "name", "Name", "a", "é", "🍕"),
]
values = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join) | st.text(min_size=1, max_size=8)
subjects = st.just("") | values
pairs = st.lists(st.tuples(values, values), min_size=1, max_size=4)
quick = settings(max_examples=150, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize("notation", ["graph", "triples"])
@quick
@given(facts=st.lists(st.builds(Fact, subjects, values, values), min_size=1, max_size=4))
def test_graphs_come_back_exactly(notation, facts):
    record = Record(tuple(facts), notation)
    assert read(write(record, notation)) == record


@quick
@given(subject=subjects, section=subjects, cells=pairs)
def test_a_table_comes_back_exactly(subject, section, cells):
    record = Record(tuple(Fact(subject, *cell) for cell in cells), "table", section=section)
    assert read(write(record, "table")) == record


@quick
@given(name=values, slots=pairs)
def test_a_meaning_representation_comes_back_exactly(name, slots):
    record = Record(tuple(Fact(name, *slot) for slot in [("name", name), *slots]), "mr", key=(0,))
    assert read(write(record, "mr")) == record


@pytest.mark.parametrize("notation", NOTATIONS)
@quick
@given(groups=st.dictionaries(subjects, pairs, min_size=1, max_size=3))
def test_any_record_keeps_its_facts_on_one_line_in_any_notation(notation, groups):
    facts = [Fact(subject, *pair) for subject, group in groups.items() for pair in group]
    text = write(Record(tuple(facts)), notation)
    found = read(text)
    assert len(text.splitlines()) == 1
    assert found.notation == notation
    names = [Fact(subject, "name", subject) for subject in groups] if notation == "mr" else []
    assert list(found.facts) in (facts, names[:1] + facts)
