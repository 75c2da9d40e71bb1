import pytest

from d2t.model.vocabulary import END, PAD


@pytest.mark.parametrize("text", ["The Mill", "$4,817.063", "2024-03-18", "U.S.A.", "It weighs 2.4 kg (net).", "Café"])
def test_ordinary_text_survives(vocabulary, text):
    assert vocabulary.survives(text)


@pytest.mark.parametrize("text", ["São Paulo", "Łódź", "東京", "10⁶", "½", "a < b", "{a}", "two  spaces", "🍕"])
def test_altered_text_is_noticed(vocabulary, text):
    assert not vocabulary.survives(text)


@pytest.mark.parametrize("text", ["</s>", "a <extra_id_0> b", "<pad>", "x<extra_id_3>"])
def test_no_text_spells_a_control_token(vocabulary, text):
    assert {END, PAD, *vocabulary.marks.values()}.isdisjoint(vocabulary.encode(text))


def test_a_value_has_the_same_tokens_at_the_end_of_a_sentence(vocabulary):
    assert vocabulary.locate("It opened in 2004.").covering(13, 17) == vocabulary.encode("2004")
