"""Parsing with the bundled model."""

import pytest

from d2t.errors import UserError
from d2t.facts import NOTATIONS
from d2t.formats import read


def values(parsed):
    return [fact.value for fact in parsed.record.facts]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_each_value_is_a_span_and_the_data_reads_back(engine, notation):
    parsed = engine.parse("🍕 Luigi Rossi was born in Łódź in 1971.", notation)
    assert "Łódź" in values(parsed)
    assert [parsed.text[span.start : span.end] for span in parsed.spans] == values(parsed)
    assert read(parsed.data, notation).facts == parsed.record.facts


def test_a_denied_or_doubtful_statement_gives_no_fact(engine):
    parsed = engine.parse("Ada Lin was born in Leeds. She does not live in York. She might work for Acme.")
    assert values(parsed) == ["Leeds"]


def test_a_no_stays_a_no(engine):
    parsed = engine.parse("The Mill is a pub that is not family friendly.", "mr")
    assert "name[The Mill]" in parsed.data
    assert [fact.flag for fact in parsed.record.facts if "friendly" in fact.relation.lower()] == [False]


def test_a_long_text_is_parsed_whole_with_pronouns_tied_and_duplicates_merged(engine):
    people = {
        f"{first} {last}": 1900 + 7 * n
        for n, (first, last) in enumerate((f, s) for f in ("Ada", "Mia", "Zoe", "Eva") for s in ("Lin", "Moss", "Park"))
    }
    text = " ".join(f"{name} was born in Leeds. She died in {year}." for name, year in people.items())
    found = [(fact.subject, fact.value) for fact in engine.parse(f"{text}\n\nAda Lin was born in Leeds.").record.facts]
    assert sorted(found) == sorted(
        pair for name, year in people.items() for pair in ((name, "Leeds"), (name, str(year)))
    )


def test_a_pronoun_far_from_its_name_is_tied_to_it(engine):
    text = "Ada Lin was born in Leeds. " + "She speaks French. " * 30 + "She died in Oslo."
    facts = engine.parse(text).record.facts
    assert {fact.subject for fact in facts} == {"Ada Lin"}
    assert "Oslo" in [fact.value for fact in facts]


def test_fields_keep_the_users_spelling_and_stay_empty_when_not_given(engine):
    parsed = engine.parse("Ada Lin, 41, is a nurse in Leeds.", "table", ["Name", "home_city", "Age", "salary"])
    assert {f.relation: f.value for f in parsed.record.facts} == {"Name": "Ada Lin", "home_city": "Leeds", "Age": "41"}


def test_an_empty_text_is_refused_alone_and_keeps_its_place_in_a_list(engine):
    with pytest.raises(UserError, match="no text"):
        engine.parse("  ")
    assert [values(parsed) for parsed in engine.parse(["", "Ada Lin was born in Leeds."])] == [[], ["Leeds"]]
