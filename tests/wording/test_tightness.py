import pytest

from d2t.wording.fluency import fillers
from d2t.wording.lexicon import Lexicon
from d2t.wording.tightness import is_tight
from tests.wording.records import row

COAT = row("name=Rex; coat_type=smooth; coat_length=short")
FIND = row("name=Rye; fall=seen; mass=5")
TOWN = row("name=Rye; town_or_city=Leeds; size=large")


@pytest.mark.parametrize(
    ("record", "tight", "loose"),
    [
        (COAT, "Rex has a smooth coat type and a coat length of short.", "Rex has a smooth coat length of short."),
        (FIND, "Rye's fall is seen, and its mass is 5.", "Rye's fall is seen, and it falls at a mass of 5."),
        (TOWN, "Rye is large and in the town or city of Leeds.", "Rye is large and in Leeds, in the town or city."),
        (TOWN, "Rye is large in size. Its town is Leeds.", "Rye is a large Leeds town."),
    ],
)
def test_a_headers_words_stay_with_their_own_value(record, tight, loose):
    assert [is_tight(record, text, Lexicon()) for text in (tight, loose)] == [True, False]


def test_a_linking_verb_is_a_filler_unless_a_header_has_it():
    assert fillers(row("name=Rye; calories=270"), "Rye scores 270 for calories.") == 1
    assert fillers(row("name=Rye; taste_score=4"), "Rye scores 4 for taste.") == 0
