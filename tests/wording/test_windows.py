import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from d2t.facts import Span
from d2t.wording.assertion import is_asserted
from d2t.wording.windows import sentences, windows

pieces = st.sampled_from(
    ["Dr. Lin", " was born", ". ", "She", "\n", "\n\n", " ", "🍕", "“Hi.”", "1. ", "x" * 400, "∯", "?", "\t"]
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(pieces, max_size=60).map("".join), st.booleans())
def test_windows_are_short_and_hold_every_character_once(text, by_topic):
    parts = [text[start:end] for start, end in windows(text, sentences(text), by_topic)]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(len(part) <= 600 for part in parts)


def test_abbreviations_and_wrapped_lines_end_no_sentence():
    text = "Dr. Lin lives in the U.S. and\nworks at home. She is 36."
    assert [text[a:b].strip() for a, b in sentences(text)] == [
        "Dr. Lin lives in the U.S. and\nworks at home.",
        "She is 36.",
    ]


@pytest.mark.parametrize(
    ("text", "asserted"),
    [
        ("Ada lives in Leeds.", True),
        ("Ada does not live in York but in Leeds.", True),
        ("Ada has no car and lives in Leeds.", True),
        ("Ada lives not far from Leeds.", True),
        ("In May she moved to Leeds.", True),
        ("Ada doesn't live in Leeds.", False),
        ("Ada never lived in York or Leeds.", False),
        ("Ada might move to Leeds.", False),
        ("Ada hopes to move to Leeds.", False),
        ("If she wins, she moves to Leeds.", False),
        ("Does Ada live in Leeds?", False),
    ],
)
def test_only_plain_statements_are_asserted(text, asserted):
    start = text.index("Leeds")
    assert is_asserted(text, (0, len(text)), Span(0, start, start + 5), "city", []) == asserted
