"""The promise, end to end, with the bundled model."""

import csv
import re

import pytest

from d2t.describe import Describer
from d2t.facts import Fact, Record
from d2t.files import open_source, read_records, records_from_rows
from d2t.model.base import new_model
from d2t.model.decoder import Decoder
from d2t.model.network import Base
from d2t.wording.lexicon import Lexicon


def described(engine, path):
    return engine.describe(read_records(open_source(path)).records)


def stated(result):
    return {span.fact: result.text[span.start : span.end] for span in result.descriptions[0].spans}


def assert_exact(result):
    assert stated(result) == dict(enumerate(fact.value for fact in result.record.facts))


def test_every_value_comes_out_character_for_character(engine, cases):
    with (cases / "values.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[1:]
    for row, result in zip(rows, described(engine, cases / "values.csv"), strict=True):
        assert sorted(stated(result).values()) == sorted(row)


@pytest.mark.parametrize("notation", ["graph", "mr", "table"])
def test_values_that_the_tokenizer_would_alter_are_exact_in_every_notation(engine, notation):
    values = {"city": "Đà Nẵng", "reading": "10⁶", "code": "<extra_id_0> </s>", "owner": "東京書房", "motto": "x" * 300}
    assert_exact(engine.describe(Record(tuple(Fact("São Tomé", r, v) for r, v in values.items()), notation)))


def test_flags_and_counts_are_the_right_way_round(engine, cases):
    larch, quarry = described(engine, cases / "flags.csv")
    assert re.search(r"3 bedrooms.*2 bathrooms", larch.text)
    assert re.search(r"2 bedrooms.*3 bathrooms", quarry.text)
    denied = [
        {i for i, words in stated(r).items() if re.search(r"\b(no|not|without|un\w+)\b", words)}
        for r in (larch, quarry)
    ]
    assert denied == [{4}, {5}]
    assert [r.descriptions[0].status for r in (larch, quarry)] == ["checked", "checked"]


def test_orders_keep_their_unit_and_status(engine, cases):
    first, second = described(engine, cases / "orders.csv")
    assert_exact(first)
    assert_exact(second)
    assert "rder 88213" in first.text
    assert re.search(r"2\.4 (kg|kilogram)", first.text)


@pytest.mark.parametrize("notation", ["graph", "mr", "table", "row"])
def test_sixty_facts_lose_nothing(engine, notation):
    parts, measures = "roof door hall stair wall floor porch attic yard cellar", "width height depth cost age score"
    relations = [f"{part} {measure}" for part in parts.split() for measure in measures.split()]
    assert_exact(
        engine.describe(
            Record(tuple(Fact("Ely Mill", r, str(300 + i % 50)) for i, r in enumerate(relations)), notation)
        )
    )


def test_rows_share_their_wording_whatever_their_order(engine):
    rows = [["Ash Court", "Leeds", "1"], ["Elm House", "Łódź", "12"], ["Oak Hall", "York", "3"]]
    forwards, backwards = (
        engine.describe(records_from_rows(["name", "city", "floors"], r)) for r in (rows, rows[::-1])
    )
    assert [r.text for r in forwards] == [r.text for r in backwards][::-1]
    assert (
        forwards[1].text.replace("Elm House", "Oak Hall").replace("Łódź", "York").replace("12", "3") == forwards[2].text
    )
    assert "1 floors" not in forwards[0].text


def test_no_gender_is_guessed_and_a_person_is_not_it(engine):
    header = ["first_name", "last_name", "job_title", "team", "city", "salary", "start_date", "manager", "phone", "age"]
    row = ["Mary", "Okoro", "nurse", "Surgery", "Leeds", "31000", "2020-01-13", "Tom Ash", "0113 496 0000", "41"]
    text = engine.describe(records_from_rows(header, [row]))[0].text
    assert text.count("Mary Okoro") == 1
    assert not re.search(r"\b(he|she|his|her|it|its)\b", text, re.IGNORECASE)


def test_a_row_with_no_cells_has_no_description_and_costs_no_other(engine):
    full, empty = engine.describe(records_from_rows(["name", "city"], [["Ash Court", "Leeds"], ["", ""]]))
    assert_exact(full)
    assert empty.descriptions == ()


def test_a_model_that_writes_nonsense_still_states_everything_in_fixed_sentences(tiny_base):
    describer = Describer(Decoder(new_model(Base(str(tiny_base)), 4)), Lexicon())
    records = records_from_rows(["name", "city", "garage"], [["Ash Court", "Łódź", "no"]])
    (result,) = describer.describe(records, ["it"])
    assert result.text == "The city of Ash Court is Łódź. Its answer to “garage” is no."
    assert result.descriptions[0].status == "plain"
    assert_exact(result)
