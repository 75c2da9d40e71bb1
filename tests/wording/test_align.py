from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.facts import Fact, Record
from d2t.wording.align import align
from tests.wording.records import graph, row


def stated(record, text):
    return {span.fact: text[span.start : span.end] for span in align(record, text).spans}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("São Tomé", "Sao Tome"),
        ("Łódź", "Lodz"),
        ("Test pilot", "test pilot"),
        ("free_tier", "free tier"),
        ("K-W United", "K–W United"),
        ("St. John's", "St John’s"),
        ("Muñoz & Şahin", "Muñoz and Şahin"),
        ("3", "three"),
        ("25", "twenty-five"),
        ("25.0", "25"),
        ("431000", "431,000"),
        ("1500000", "1.5 million"),
        ("-4", "−4"),
        ("2024-03-18", "18 March 2024"),
        ("2024-03-18", "March 18th, 2024"),
        ("18/03/2024", "the 18th of March 2024"),
        ("120 (minutes)", "120 minutes"),
        ("9.8 (kilograms)", "9.8 kg"),
        ("£20-25", "£20 to £25"),
        ("red, green, blue", "red, green and blue"),
        ("United States", "USA"),
        ("United Kingdom", "UK"),
        ("English language", "English"),
        ("Bananaman (film)", "Bananaman"),
        ("Al Anderson (NRBQ band)", "Al Anderson of the NRBQ band"),
        ("Abilene, Texas", "Abilene"),
    ],
)
def test_an_honest_rewording_is_found(value, written):
    assert stated(Record((Fact("Zed", "note", value),)), f"Zed has the note {written}, as said.") == {0: written}


@pytest.mark.parametrize(
    ("value", "written"),
    [
        ("3", "13"),
        ("3", "3.5"),
        ("5", "-5"),
        ("5", "minus 5"),
        ("5", ".5"),
        ("00420", "420"),
        ("Ann", "Annette"),
        ("Isa", "is a"),
        ("IN", "in"),
        ("2024-03-04", "3 April 2024"),
        ("03/04/2024", "3 April 2024"),
        ("Bananaman (film)", "Bananaman"),
    ],
)
def test_a_cell_is_not_found_in_something_else(value, written):
    assert 1 not in stated(row(f"name=Zed; note={value}"), f"Zed has the note {written}, as said.")


@pytest.mark.parametrize(
    "value", ["pH < 7", "10⁶", "京都", "½ cup", "{a} ~5", "🍕 Luigi", "$4,817.063", "<extra_id_0> </s>", "—", "A", "in"]
)
def test_any_literal_value_is_found(value):
    assert stated(row(f"name=Zed; reading={value}"), f"Zed has a reading of {value}.") == {0: "Zed", 1: value}


def test_equal_values_go_to_their_own_headers():
    text = "Inn has 2 baths and 2 beds."
    spans = align(row("name=Inn; beds=2; baths=2"), text).spans
    assert {span.fact: text[span.end :].split()[0] for span in spans[1:]} == {2: "baths", 1: "beds."}


def test_equal_values_share_a_single_mention():
    spans = align(graph("Ada : birthPlace : Leeds | Ada : deathPlace : Leeds"), "Ada was born and died in Leeds.").spans
    assert [(span.start, span.end) for span in spans] == [(25, 30)] * 2


def test_a_name_is_not_found_inside_a_longer_one():
    record = graph("Aarhus Airport : cityServed : Aarhus")
    assert stated(record, "Aarhus Airport is Aarhus Airport.") == {}
    assert [m.name for m in align(record, "Aarhus Airport serves Aarhus.").mentions] == ["Aarhus Airport", "Aarhus"]


def test_a_long_name_gives_way_when_no_word_is_lost():
    assert stated(graph("Abilene, Texas : isPartOf : Texas"), "Abilene is in Texas.") == {0: "Texas"}


def test_a_header_is_not_taken_for_a_value():
    text = "Rye had a population of 2010 at the 2010 census."
    mentions = align(row("name=Rye; Population (2010 census)=2010"), text).mentions
    assert [(m.name, m.start) for m in mentions] == [("Rye", 0), ("2010", 24)]


def test_a_mention_leaves_the_full_stop_to_the_sentence():
    assert stated(graph("Rye : country : United States"), "Rye is in the U.S.") == {0: "U.S"}
    assert stated(graph("Rye : country : United States"), "In the U.S. is Rye.") == {0: "U.S."}


def test_a_possessive_stays_outside_the_mention():
    assert [m.end for m in align(graph("Peru : capital : Lima"), "Peru's capital is Lima.").mentions] == [4, 22]


def test_a_flag_spans_its_negator_and_has_no_mention():
    record, text = row("name=Inn; garage=no; isFurnished=TRUE"), "Inn is furnished but does not have a garage."
    assert stated(record, text) == {0: "Inn", 1: "not have a garage", 2: "furnished"}
    assert [mention.name for mention in align(record, text).mentions] == ["Inn"]


values = st.text(min_size=1, max_size=12).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(values)
def test_a_value_copied_exactly_is_always_found(value):
    record = Record((Fact("", "reading", value, is_flag=False),), "row")
    assert 0 in stated(record, f"Its reading is {value} today.")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.tuples(values, values, values), max_size=4), st.text(max_size=20), st.randoms())
def test_mentions_are_ordered_and_apart(triples, filler, rng):
    pieces = [filler, *(part for triple in triples for part in triple)]
    rng.shuffle(pieces)
    text = " ".join(pieces)
    found = align(Record(tuple(Fact(*triple) for triple in triples)), text)
    assert all(one.end <= other.start for one, other in pairwise(found.mentions))
    assert all(one.start <= other.start for one, other in pairwise(found.spans))
    assert all(0 <= span.start < span.end <= len(text) for span in found.spans)
    assert len({span.fact for span in found.spans}) == len(found.spans)
