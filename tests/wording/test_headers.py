import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.wording.headers import ABBREVIATIONS, header_words


@pytest.mark.parametrize(
    ("header", "words"),
    [
        ("yr_built", "year built"),
        ("isFurnished", "is furnished"),
        ("weight_kg", "weight kg"),
        ("Area (km²)", "area (km²)"),
        ("Sepal.Length", "sepal length"),
        ("BillOfMaterialsID", "bill of materials ID"),
        ("GDP_per_capita", "GDP per capita"),
        ("LAST_ISSUED", "last issued"),
        ("ISBN", "ISBN"),
        ("power_k_w", "power kW"),
        ("energy_kWh", "energy kWh"),
        ("soilPH", "soil pH"),
        ("No. of Barangays", "number of barangays"),
        ("booth_no", "booth number"),
        ("no_show", "no show"),
        ("votes_no", "votes no"),
        ("min_temp", "min temp"),
        ("n_rooms", "number of rooms"),
        ("n_mass", "n mass"),
        ("visits_p_week", "visits per week"),
        ("anova_p_value", "anova p value"),
        ("volume_m_l", "volume mL"),
        ("U.S. rank", "U.S. rank"),
        ("1stRunwaySurfaceType", "1st runway surface type"),
        ("Größe", "größe"),
        ("___", "___"),
    ],
)
def test_a_header_becomes_words(header, words):
    assert header_words(header) == words


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.from_regex(r"[a-z]{3,8}", fullmatch=True).filter(lambda w: w not in ABBREVIATIONS), min_size=1))
def test_every_naming_style_gives_the_same_words(words):
    spellings = ["_".join(words), words[0] + "".join(map(str.title, words[1:])), " ".join(words).title()]
    assert {header_words(spelling).lower() for spelling in spellings} == {" ".join(words)}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text())
def test_no_digit_is_lost(header):
    assert re.findall(r"\d", header_words(header)) == re.findall(r"\d", header)
