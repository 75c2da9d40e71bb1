import re

import pytest

from d2t.facts import Span
from d2t.results import Description
from d2t.wording.joining import join


def part(marked):
    pieces = re.split(r"[{}]", marked)
    starts = [len("".join(pieces[:n])) for n in range(len(pieces) + 1)]
    spans = tuple(Span(0, starts[n], starts[n + 1]) for n in range(1, len(pieces), 2))
    return Description("".join(pieces), spans, "checked")


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (["It has {3} rooms.", "It is in {Leeds}."], "It has 3 rooms and is in Leeds."),
        (["Its size is {M}.", "It costs {4}.", "Its ID is {7}."], "Its size is M, and it costs 4. Its ID is 7."),
        (["It has {3} rooms and {2} doors.", "It is in {Leeds}."], "It has 3 rooms and 2 doors. It is in Leeds."),
        (["It is {not open}.", "It is in {Leeds}."], "It is not open. It is in Leeds."),
        (["It is in {U.S.A.}", "It costs {4}."], "It is in U.S.A. It costs 4."),
        (["It costs {4}.", "{It Follows} is its title."], "It costs 4. It Follows is its title."),
    ],
)
def test_simple_sentences_are_joined_and_every_span_keeps_its_value(parts, expected):
    joined = join([part(marked) for marked in parts])
    assert joined.text == expected
    assert [joined.text[span.start : span.end] for span in joined.spans] == re.findall(r"{(.*?)}", " ".join(parts))


@pytest.mark.parametrize(
    ("parts", "subject"),
    [
        (["Bo was born in {Ely}.", "It Follows stars {Bo}."], "It Follows"),
        (["{Bo} leads Acme Inc.", "It is in {Ely}."], "Acme Inc."),
    ],
)
def test_a_subjects_name_is_never_taken_for_a_pronoun_or_a_full_stop(parts, subject):
    assert subject in join([part(marked) for marked in parts], [subject]).text
