from itertools import combinations
from xml.etree import ElementTree

import pytest

from d2t.formats import read
from d2t.ui.drawing import draw_graph
from d2t.ui.editors import grid_record, to_grid
from d2t.ui.markup import Mark, marked

REPEATED_NODES = {
    "A : to : B | B : to : C | C : to : A": 1,
    "A : home : Leeds | B : home : Leeds | Leeds : in : <England> | A : knows : B": 1,
    "A : beds : 3 | A : baths : 3": 0,
    "A subject with a very long name that has to wrap over many lines : x : 1 | B : y : 2": 0,
}


@pytest.mark.parametrize(("data", "repeats"), REPEATED_NODES.items())
def test_a_graph_has_a_label_per_fact_and_no_overlap(data, repeats):
    record = read(data)
    svg = ElementTree.fromstring(draw_graph(record))
    boxes = [[float(rect.get(side)) for side in ("x", "y", "width", "height")] for rect in svg.iter("rect")]
    assert sum("repeat" in group.get("class") for group in svg.iter("g")) == repeats
    assert len(svg.findall(".//text[@class='relation']")) == len(record.facts)
    for (x, y, w, h), (x2, y2, w2, h2) in combinations(boxes, 2):
        assert x + w <= x2 or x2 + w2 <= x or y + h <= y2 or y2 + h2 <= y


def test_marks_count_code_points_and_escape_the_text():
    assert '🍕 <mark class="c0">&lt;b&gt;</mark> &amp;' in marked("🍕 <b> &", [Mark(2, 5, "c0")])


@pytest.mark.parametrize(
    ("notation", "data"),
    [("graph", r"a\_b : x : 1 | c : y : 2"), ("mr", "name[A], x[1], x[2]"), ("mr", "name[A], x[B] | name[B], y[2]")],
)
def test_a_grid_holds_its_record(notation, data):
    assert grid_record(to_grid(read(data), notation), notation).facts == read(data).facts
