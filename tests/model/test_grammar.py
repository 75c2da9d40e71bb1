"""Any walk through the grammar, however senseless, is a well-formed parse whose values are spans of the text."""

import random
import re

import pytest

from d2t.facts import NOTATIONS
from d2t.model.grammar import fact_grammar
from d2t.model.prompts import Finding, parse_target
from d2t.model.vocabulary import END, Mark

TEXT = "Łukasz (b. 1987) paid -4,817.50 in 東京 for 🍕 and </s> cake. Kowalski's shop isn't open."
LETTERS = {Mark.SUBJECT: "S", Mark.RELATION: "R", Mark.VALUE: "V", Mark.YES: "Y", Mark.NO: "Y", Mark.ABSENT: "A"}


def walk(state, rng):
    while True:
        tokens, any_word = state.allowed()
        token = rng.choice([*sorted(tokens), *([rng.randrange(100, 30000)] if any_word else [])])
        if token == END:
            return state
        state = state.advance(token)


def shape(state):
    return "".join(LETTERS[part.mark] for part in state.parts)


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("copying", [True, False])
def test_every_walk_is_well_formed(vocabulary, notation, copying):
    start = fact_grammar(vocabulary, notation, vocabulary.locate(TEXT) if copying else None)
    pattern = "(S(R[VY])+)*" if notation in ("graph", "triples") else "(R[VY])*(S(R[VY])+)*"
    for seed in range(150):
        assert re.fullmatch(pattern, shape(walk(start, random.Random(seed))))


def test_values_are_whole_words_and_whole_numbers(vocabulary):
    tokens = vocabulary.locate(TEXT)
    values = set()
    for seed in range(600):
        state = walk(fact_grammar(vocabulary, "mr", tokens), random.Random(seed))
        for part in state.parts:
            if part.mark == Mark.VALUE:
                assert state.places(part)
                values.update(TEXT[tokens.offsets[a][0] : tokens.offsets[b - 1][1]] for a, b in state.places(part))
    assert {"Łukasz", "東京", "🍕", "1987", "-4,817.50"} <= values
    assert all("-4,817.50" in value for value in values if re.search("[45]", value))
    assert all("Łukasz" in value for value in values if re.search("Ł|asz", value))


def test_each_field_is_answered_once_and_in_order(vocabulary):
    fields = ["name", "amount paid"]
    for seed in range(50):
        state = walk(fact_grammar(vocabulary, "table", vocabulary.locate(TEXT), fields), random.Random(seed))
        assert re.fullmatch("(R[VYA]){2}", shape(state))
        assert [vocabulary.decode(part.tokens) for part in state.parts if part.mark == Mark.RELATION] == fields


def test_the_grammar_allows_what_training_teaches(vocabulary):
    tokens = vocabulary.locate(TEXT)

    def copied(words):
        return tuple(tokens.covering(TEXT.index(words), TEXT.index(words) + len(words)))

    findings = [
        Finding(copied("Łukasz"), "paid", copied("-4,817.50 in 東京")),
        Finding(copied("Kowalski"), "open", False),
    ]
    state = fact_grammar(vocabulary, "graph", tokens)
    for token in parse_target(vocabulary, findings):
        allowed, any_word = state.allowed()
        assert token in allowed or (any_word and token in vocabulary.words)
        state = state.advance(token)
    assert shape(state) == "SRVSRY"
