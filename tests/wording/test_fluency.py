import pytest

from d2t.wording.agreement import with_articles
from d2t.wording.fluency import stiffness


@pytest.mark.parametrize(
    "stiff",
    [
        "Rye has 3 rooms. It has a pool. It has a garage.",
        "Rye has 3 rooms, has a pool and has a garage.",
    ],
)
def test_repetition_is_stiffer_than_a_list(stiff):
    assert stiffness(stiff, 3) > stiffness("Rye has 3 rooms, a pool and a garage.", 3) == 0


def test_articles_are_mended_before_header_words_only():
    assert with_articles("It has a area and an unit near a Elm.", {"area", "unit"}) == (
        "It has an area and a unit near a Elm."
    )
