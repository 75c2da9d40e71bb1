import json
import random
import re

import pytest

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.wording.template import fill
from trainer.compose import Composer
from trainer.corpora import read_lines, read_pairs, signature, usable
from trainer.phrasebook import PHRASES, read_entries
from trainer.prose import prose_pair
from trainer.recipe import read_recipe
from trainer.sentences import later_sentence
from trainer.sources import load_sources
from trainer.stream import mixing_shares

TOWER = Record((Fact("Ely Tower", "height", "66"), Fact("Ely Tower", "city", "Ely")))


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("Ely Tower, in Ely, has a height of 66.", {"describe", "parse", "fields"}),
        ("Ely Tower, in Ely, is 66 metres high.", {"parse", "fields"}),
        ("Ely Tower, built in Ely in 1322, has a height of 66.", {"fields"}),
        ("Ely Tower is in Ely.", None),
    ],
)
def test_a_text_teaches_only_what_it_is_faithful_enough_for(text, tasks):
    judged = usable((TOWER, text))
    assert (judged and judged[1]) == tasks


def test_inputs_overlap_whatever_their_order_and_spelling():
    assert signature(TOWER) == signature(Record((Fact("ely tower", "TOWN", "Ely"), Fact("Ely_Tower", "tall", "66"))))
    assert signature(TOWER) != signature(TOWER.select([0]))


@pytest.mark.parametrize(
    ("content", "cause"), [("{", "Line 1 .* is not JSON"), (json.dumps({"a": "b"}), "needs “text”")]
)
def test_bad_pairs_are_named(tmp_path, content, cause):
    (tmp_path / "pairs.jsonl").write_text(content)
    with pytest.raises(UserError, match=cause):
        list(read_pairs(tmp_path / "pairs.jsonl"))


def test_composed_texts_state_each_fact_once_and_hold_no_markup():
    composer, rng = Composer(read_entries(pool=None)), random.Random(0)
    for n in range(1000):
        pair = composer.compose(rng, for_parsing=n % 2 == 0)
        filled = fill(pair.template, pair.record)
        assert sorted(span.fact for span in filled.spans) == list(range(len(pair.record.facts)))
        assert all(filled.text[slot.start : slot.end] == slot.name(pair.record) for slot in filled.slots)
        assert not re.search(r"\{\d", filled.text)


def test_verbs_agree_with_they():
    sentence = later_sentence(["works in {1}", "is paid {2} and holds {3}", "~age is {4}"], "they", {"works", "holds"})
    assert sentence == "They work in {1}, and are paid {2} and hold {3}, and their age is {4}."


def test_every_mark_of_the_prose_becomes_a_span():
    for line in (line for path in PHRASES.glob("prose*.jsonl") for line in read_lines(path)):
        pair = prose_pair(line, random.Random(0))
        assert not re.search("[{}]", pair.template.text), line
        assert all(pair.template.text[s.start : s.end] == s.name(pair.record) for s in pair.template.slots)


def test_sources_are_mixed_by_temperature(tmp_path):
    sources, _ = load_sources(read_recipe("adapt"), tmp_path)
    assert [source.size for source in sources] == [10000, 400]
    assert mixing_shares(sources, 2.0) == pytest.approx([5 / 6, 1 / 6])
    assert mixing_shares(sources, 1.0) == pytest.approx([25 / 26, 1 / 26])
