import pytest

from d2t.wording.lexicon import Lexicon
from d2t.wording.tightness import is_tight, unfit_verbs
from tests.wording.records import row
from trainer.lexicon import derive_lexicon

COAT = row("name=Rex; coat_type=smooth; coat_length=short")
FIND = row("name=Rye; fall=seen; mass=5")
RIDE = row("name=Rye; ride_duration=5")
TRAIT = row("name=Rex; good_with_children=5")
TOWN = row("name=Rye; town_or_city=Leeds; size=large")


@pytest.mark.parametrize(
    ("record", "tight", "loose"),
    [
        (COAT, "Rex has a smooth coat type and a coat length of short.", "Rex has a smooth coat length of short."),
        (FIND, "Rye's fall is seen, and its mass is 5.", "Rye's fall is seen, and it falls at a mass of 5."),
        (TOWN, "Rye is large and in the town or city of Leeds.", "Rye is large and in Leeds, in the town or city."),
        (TOWN, "Rye is large in size. Its town is Leeds.", "Rye is a large Leeds town."),
        (FIND, "Rye has a fall of seen. Its mass is 5.", "Rye has a fall of seen. Mass 5."),
        (FIND, "Rye has a mass of 5. Its fall is seen.", "Rye has a mass of 5. It dates from the fall of seen."),
        (RIDE, "The ride duration of Rye is 5.", "Starting from Rye, the ride duration is 5."),
        (RIDE, "Rye has a ride duration of 5.", "Rye has a duration of 5."),
        (RIDE, "Rye's ride duration is 5.", "Rye has a ride with a duration of 5."),
        (TRAIT, "Rex has a good with children figure of 5.", "Rex is good with children of 5."),
    ],
)
def test_a_headers_words_stay_with_their_own_value(record, tight, loose):
    assert [is_tight(record, text, Lexicon()) for text in (tight, loose)] == [True, False]


def test_a_header_word_takes_only_the_forms_that_training_showed():
    taught = derive_lexicon([(row("name=Ely; owner=Bo"), "Ely is owned by Bo.")])
    assert is_tight(row("name=Rye; owner=Ada"), "Rye is owned by Ada.", taught)
    assert not is_tight(row("name=Rye; hunter=Ada"), "Rye is hunted by Ada.", taught)


def test_a_linking_verb_is_unfit_unless_a_header_has_it_or_was_taught_with_it():
    taught = derive_lexicon([(row("name=Ely; taste=4"), "Ely scores 4 for taste.")])
    assert {"scores", "scored", "ran", "running"} <= unfit_verbs(row("name=Rye; calories=270"), taught)
    assert "scores" not in unfit_verbs(row("name=Rye; test_score=4"), taught)
    assert "scores" not in unfit_verbs(row("name=Rye; taste=4"), taught)
