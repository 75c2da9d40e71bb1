import pytest

from d2t.formats import read
from d2t.model.coverage import coverage
from d2t.model.vocabulary import END
from d2t.wording.plan import Brief

RECORD = read("Aarhus Airport : city : Aarhus | Aarhus Airport : runways : 2 | Aarhus Airport : gates : 20")


@pytest.mark.parametrize(
    ("text", "pronoun", "survives"),
    [
        ("Aarhus Airport in Aarhus has 2 runways. Aarhus Airport has 20 gates, held here.", "", True),
        ("Aarhus Airport in Aarhus has 2 runways.", "", False),
        ("Aarhus Airport in Aarhus has 20 gates, 2 runways and 20 gates.", "", False),
        ("Aarhus Airport is in Aarhus. She has 2 runways and 20 gates.", "", False),
        ("Aarhus Airport is in Aarhus. She has 2 runways and 20 gates.", "she", True),
    ],
)
def test_only_texts_sure_to_fail_are_cut_off(vocabulary, text, pronoun, survives):
    state = coverage(vocabulary, Brief(RECORD, pronoun))
    for token in [*vocabulary.encode(text), END]:
        state = state and state.advance(token)
    assert bool(state) == survives
