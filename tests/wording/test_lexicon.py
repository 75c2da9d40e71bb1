import json

from d2t.wording.check import check
from d2t.wording.lexicon import Lexicon
from tests.wording.records import graph, row
from trainer.lexicon import derive_lexicon

PAIRS = [
    (graph("Ada : almaMater : Yale"), "Ada graduated from Yale."),
    (graph("Bo : club : Ajax"), "Bo plays for Ajax."),
    (row("name=Mug; old price=5"), "Mug costs 5."),
    (row("name=Mug; weight=5"), "Mug weighs 5 kg and is lovely."),
    (graph("Cy : spouse : Di"), "The wife of Cy is Di."),
]
LEXICON = derive_lexicon(PAIRS)


def passes(record, text, lexicon=LEXICON):
    return not check(record, text, lexicon).problems


def test_a_wording_is_accepted_once_learnt():
    pair = graph("Eve : almaMater : Oxford"), "Eve graduated from Oxford."
    assert passes(*pair)
    assert not passes(*pair, Lexicon())


def test_a_word_carries_over_to_a_header_never_seen():
    assert passes(graph("Eve : youth club : Ajax"), "Eve plays for the youth club Ajax.")


def test_a_word_is_learnt_for_its_own_header_only():
    assert not passes(graph("Eve : club : Ajax"), "Eve graduated from Ajax.")


def test_a_word_keeps_the_preposition_that_it_was_learnt_with():
    assert not passes(graph("Eve : almaMater : Oxford"), "Eve graduated by Oxford.")


def test_no_text_teaches_that_a_qualifier_may_be_dropped():
    assert not passes(row("name=Jug; old price=7"), "Jug costs 7.")


def test_nothing_is_learnt_from_a_text_that_fails_the_literal_check():
    assert not passes(row("name=Jug; weight=7"), "Jug weighs 7 and is lovely.")


def test_no_gendered_word_is_learnt():
    assert not passes(graph("Eve : spouse : Flo"), "The wife of Eve is Flo.")


def test_the_json_gives_the_same_lexicon():
    stored = json.loads(json.dumps(LEXICON.to_json()))
    assert Lexicon.from_json(stored).to_json() == LEXICON.to_json()


def test_the_order_of_the_pairs_does_not_matter():
    assert derive_lexicon(reversed(PAIRS)).to_json() == LEXICON.to_json()


def test_no_pairs_give_the_empty_lexicon():
    assert derive_lexicon([]).to_json() == Lexicon().to_json()


def test_further_training_adds_words_and_forgets_none():
    old = Lexicon({"club": frozenset({"play"})}, directions={"by": 0.9})
    both = old.updated(Lexicon({"club": frozenset({"sign"})}, directions={"by": 0.1, "of": 0.2}))
    assert (both.companions, both.directions) == ({"club": {"play", "sign"}}, {"by": 0.9, "of": 0.2})
