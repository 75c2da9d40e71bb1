from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.facts import Fact, Record
from d2t.wording.plan import GROUP_SIZE, plan, split
from d2t.wording.standins import all_stand_ins, kind_of, needed_stand_ins

names = st.sampled_from(["Ada", "Leeds", "UK", "3", "1968", "no", "Łódź", "2024-03-18", "5 kg", "x" * 200, "Marlow"])
relations = st.sampled_from(["city", "country", "start date", "end date", "price", "colour", "marlow 47"])


@st.composite
def records(draw):
    notation = draw(st.sampled_from(["graph", "table", "row"]))
    subjects = names if notation == "graph" else st.just("Ada")
    facts = draw(st.lists(st.builds(Fact, subjects, relations, names), min_size=1, max_size=70))
    if notation == "row":
        return Record((*facts, Fact("Ada", "name", "Ada")), notation, key=(len(facts),))
    return Record(tuple(facts), notation)


def row(**cells):
    return Record(tuple(Fact("", header, value) for header, value in cells.items()), "row")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(records())
def test_every_fact_is_planned_once_and_splitting_ends_in_single_facts(record):
    groups = plan(record)
    assert set(record.key) <= set(groups[0].facts)
    assert not groups[0].continues
    assert all(len(set(group.facts) - set(record.key)) <= GROUP_SIZE for group in groups)
    while (parts := [part for group in groups for part in split(record, group)]) != groups:
        groups = parts
    assert sorted(i for group in groups for i in group.facts) == list(range(len(record.facts)))
    assert all(len(set(group.facts) - set(record.key)) == 1 for group in groups)
    for before, group in zip(groups, groups[1:], strict=False):
        assert not group.continues or record.facts[before.facts[-1]].subject == record.facts[group.facts[0]].subject


def test_related_columns_stand_together():
    record = row(city="a", start_date="b", colour="c", country="d", end_date="e")
    order = [record.facts[i].relation for i in plan(record)[0].facts]
    assert order == ["city", "country", "start_date", "end_date", "colour"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(records())
def test_stand_ins_keep_answers_and_never_merge_two_values(record):
    for shown in (all_stand_ins(record), needed_stand_ins(record, str.isascii)):
        pairs = [(old, new) for old, new in zip(record.facts, shown.facts, strict=True)]
        assert all(old.flag == new.flag and new.value.isascii() and len(new.value) < 100 for old, new in pairs)
        values = [(old.value, new.value) for old, new in pairs if old.flag is None]
        distinct = len({old for old, _ in values}) if record.notation == "graph" else len(values)
        assert len({new for _, new in values}) == distinct


def test_rows_of_the_same_kinds_share_their_stand_ins():
    first = row(town="Łódź", rooms="1", built="1968", sold="2024-03-18", price="£5", garage="TRUE")
    second = row(town="New York", rooms="2.5", built="2004", sold="3 May 2020", price="$1,200", garage="yes")
    assert all_stand_ins(first) == all_stand_ins(second)
    assert [kind_of(fact.value) for fact in all_stand_ins(first).facts] == [kind_of(f.value) for f in second.facts]
