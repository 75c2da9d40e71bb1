import pytest

from d2t.facts import Fact, Record
from d2t.wording.agreement import article, singular
from d2t.wording.align import align
from d2t.wording.plain import plain_template
from d2t.wording.plan import Brief
from d2t.wording.readable import readable, with_longitude
from d2t.wording.template import derive, fill


def row(name, **cells):
    return Record(tuple(Fact(name, h, v) for h, v in {"name": name, **cells}.items()), "row", key=(0,))


def template_of(record, text):
    alignment = align(record, text)
    return derive(record, text, alignment.spans, alignment.mentions)


HOUSE = template_of(
    row("Marlow", style="velmar", bedrooms="47", garage="no", country="Tavira"),
    "Marlow is a velmar with 47 large bedrooms and no garage. Marlow is in Tavira.",
)


@pytest.mark.parametrize(
    ("style", "bedrooms", "country", "expected"),
    [
        ("villa", "3", "Peru", "Ely is a villa with 3 large bedrooms and no garage. Ely is in Peru."),
        ("inn", "1", "U.S.A.", "Ely is an inn with 1 large bedroom and no garage. Ely is in U.S.A."),
        ("{b} \\1", "11", "京都", "Ely is a {b} \\1 with 11 large bedrooms and no garage. Ely is in 京都."),
    ],
)
def test_values_go_in_exactly_and_the_words_around_them_agree(style, bedrooms, country, expected):
    filled = fill(HOUSE, row("Ely", style=style, bedrooms=bedrooms, garage="no", country=country))
    stated = {span.fact: filled.text[span.start : span.end] for span in filled.spans}
    assert filled.text == expected
    assert "no garage" in stated.pop(3)
    assert stated == {0: "Ely", 1: style, 2: bedrooms, 4: country}


def test_a_value_that_is_a_sentence_is_quoted_outside_its_span():
    note = "Ring twice, then leave it by the door."
    filled = fill(template_of(row("Marlow", note="Tavira"), "Marlow has the note Tavira."), row("Ely", note=note))
    assert filled.text.startswith(f"Ely has the note “{note}”")
    assert filled.text[filled.spans[1].start : filled.spans[1].end] == note


def test_a_verb_after_a_one_is_not_made_singular():
    template = template_of(row("Marlow", rank="47"), "A rank of 47 belongs to Marlow.")
    assert fill(template, row("Ely", rank="1")).text == "A rank of 1 belongs to Ely."


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        *(
            (value, "an")
            for value in ["8", "11", "18,000", "1852", "80 kg", "hour", "MRI", "F-16", "umbrella", "Italian"]
        ),
        *((value, "a") for value in ["1", "110", "1,100", "1952", "unit", "European", "one-off", "UK", "NASA", "🍕"]),
    ],
)
def test_articles_follow_the_sound(value, expected):
    assert article(value) == expected


@pytest.mark.parametrize("pair", ["copies copy", "boxes box", "children child", "class class", "prizes prize"])
def test_singulars(pair):
    plural, expected = pair.split()
    assert singular(plural) == expected


@pytest.mark.parametrize(
    ("brief", "expected"),
    [
        (Brief(row("Ely", yr_built="1968")), "The year built of Ely is 1968."),
        (Brief(row("Ely")), "The name is Ely."),
        (Brief(Record((Fact("Ely", "garage", "no"),))), "The answer to “garage” for Ely is no."),
        (Brief(Record((Fact("Ada", "age", "36"),)), "they", continues=True), "Their age is 36."),
    ],
)
def test_fixed_sentences_have_a_span_for_each_fact(brief, expected):
    filled = fill(plain_template(brief), brief.record)
    assert filled.text == expected
    assert {s.fact: expected[s.start : s.end] for s in filled.spans} == dict(
        enumerate(f.value for f in brief.record.facts)
    )


@pytest.mark.parametrize(
    ("notation", "relation", "value", "expected"),
    [
        ("graph", "birthDate", "1923-11-08", "November 8, 1923"),
        ("graph", "engine", "5.3 (litres)", "5.3 litres"),
        ("graph", "birthDate", "1923-13-08", "1923-13-08"),
        ("graph", "partNumber", "1923-11-08", "1923-11-08"),
        ("row", "birthDate", "1923-11-08", "1923-11-08"),
    ],
)
def test_only_a_graphs_unambiguous_literals_are_made_readable(notation, relation, value, expected):
    assert readable(Record((Fact("Ada", relation, value),), notation)).facts[0].value == expected


@pytest.mark.parametrize(
    ("county", "expected"), [("Kent", "Ely is in Kent county."), ("Kent County", "Ely is in Kent County.")]
)
def test_a_word_that_the_value_already_has_is_not_said_again(county, expected):
    template = template_of(row("Marlow", county="Tavira"), "Marlow is in Tavira county.")
    assert fill(template, row("Ely", county=county)).text == expected


@pytest.mark.parametrize(("other", "expected"), [("lat", "longitude"), ("yards", "long")])
def test_long_is_a_longitude_only_beside_a_latitude(other, expected):
    assert with_longitude(row("Ely", long="5", **{other: "3"})).facts[1].relation == expected
