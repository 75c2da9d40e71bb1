"""A graph as SVG, read from left to right.

The facts are laid out as a tree in which every relation has a line of its own, so no label can cover another.
A fact that leads back to a subject ends in a dashed copy of it: an edge routed behind other boxes would mislead.
"""

import textwrap
import unicodedata
from collections import deque
from dataclasses import dataclass, field
from html import escape

from d2t.facts import Fact, Record
from d2t.ui.markup import colour

_WRAP = 18
_LINE, _NODE_CHAR, _LABEL_CHAR = 17, 7.6, 6.5
_PADDING, _GAP, _BEND, _ARROW = 9, 14, 26, 7
# Below this the labels are too small to read, and the picture scrolls instead.
_SMALLEST_SCALE = 0.72


@dataclass(eq=False)
class _Node:
    """A box, with the fact that leads to it."""

    name: str
    depth: int = 0
    fact: int | None = None
    relation: str = ""
    is_repeat: bool = False
    children: list["_Node"] = field(default_factory=list)
    x: float = 0
    y: float = 0
    label_x: float = 0

    @property
    def width(self) -> float:
        return _width(self.name, _NODE_CHAR) + 2 * _PADDING

    @property
    def height(self) -> float:
        return _LINE * len(_lines(self.name)) + 12


def draw_graph(record: Record) -> str:
    roots, nodes = _forest(record.facts)
    height = 0.0
    for root in roots:
        height = _stack(root, height)
    width = _spread(nodes)
    edges = "".join(_edge(node, child) for node in nodes for child in node.children)
    labels = "".join(_label(node) for node in nodes if node.fact is not None)
    boxes = "".join(_box(node) for node in nodes)
    return (
        f'<div class="scroll"><svg class="graph" role="img" aria-label="The facts as a graph" '
        f'viewBox="-2 0 {width + 4:.0f} {height:.0f}" '
        f'style="max-width:{width * 1.1:.0f}px;min-width:{width * _SMALLEST_SCALE:.0f}px">'
        f"{edges}{labels}{boxes}</svg></div>"
    )


def _forest(facts: tuple[Fact, ...]) -> tuple[list[_Node], list[_Node]]:
    """The roots and all the nodes, found breadth first from the subjects that are no other's value."""
    outgoing: dict[str, list[int]] = {}
    for i, fact in enumerate(facts):
        outgoing.setdefault(fact.subject, []).append(i)
    values = {fact.value for fact in facts if fact.value != fact.subject}
    drawn: set[str] = set()
    roots, nodes = [], []
    for subject in sorted(outgoing, key=lambda subject: subject in values):
        if subject in drawn:
            continue
        roots.append(_Node(subject))
        waiting = deque(roots[-1:])
        while waiting:
            node = waiting.popleft()
            nodes.append(node)
            node.is_repeat = node.name in drawn
            if node.name in outgoing and not node.is_repeat:
                drawn.add(node.name)
                node.children = [
                    _Node(facts[i].value, node.depth + 1, i, facts[i].relation) for i in outgoing[node.name]
                ]
                waiting += node.children
    return roots, nodes


def _stack(node: _Node, top: float, least: float = 0) -> float:
    """Give a node and its descendants a band of the page, `least` high or more. Returns where it ends."""
    own = max(node.height, 2 * _LINE * len(_lines(node.relation)) - _GAP) + _GAP
    own = max(own, least)
    bottom = top
    for child in node.children:
        bottom = _stack(child, bottom, own / len(node.children))
    bottom = max(bottom, top + own)
    node.y = (top + bottom) / 2
    return bottom


def _spread(nodes: list[_Node]) -> float:
    """Set the columns from left to right. Returns the picture's width."""
    right = widest = 0.0
    for depth in range(max(node.depth for node in nodes) + 1):
        column = [node for node in nodes if node.depth == depth]
        labels = max(_width(node.relation, _LABEL_CHAR) for node in column)
        left = right + _BEND + labels + 2 * _ARROW if depth else 0
        for node in column:
            node.x, node.label_x = left, right + _BEND
        # A leaf may run on past the next column's start, since its line is otherwise empty.
        right = left + max((node.width for node in column if node.children), default=0)
        widest = max(widest, left + max(node.width for node in column))
    return widest


def _edge(parent: _Node, node: _Node) -> str:
    start = parent.x + parent.width
    middle = (start + node.label_x) / 2
    curve = f"M{start:.0f} {parent.y:.0f}C{middle:.0f} {parent.y:.0f} {middle:.0f} {node.y:.0f} "
    line = f'<path d="{curve}{node.label_x:.0f} {node.y:.0f}H{node.x - 1:.0f}"/>'
    head = f'<path class="head" d="M{node.x:.0f} {node.y:.0f}l{-_ARROW} -4v8z"/>'
    return f'<g class="edge {colour(node.fact or 0)}">{line}{head}</g>'


def _label(node: _Node) -> str:
    lines = _lines(node.relation)
    return _text(lines, node.label_x + 2, node.y - 6 - _LINE * (len(lines) - 1), "relation")


def _box(node: _Node) -> str:
    lines = _lines(node.name)
    style = "root" if node.fact is None else colour(node.fact) + (" repeat" if node.is_repeat else "")
    size = f'width="{node.width:.0f}" height="{node.height:.0f}"'
    text = _text(lines, node.x + node.width / 2, node.y + 4.5 - _LINE * (len(lines) - 1) / 2, "name")
    return (
        f'<g class="node {style}"><rect x="{node.x:.0f}" y="{node.y - node.height / 2:.0f}" {size} rx="8"/>{text}</g>'
    )


def _text(lines: list[str], x: float, y: float, style: str) -> str:
    spans = (f'<tspan x="{x:.0f}" y="{y + i * _LINE:.0f}">{escape(line)} </tspan>' for i, line in enumerate(lines))
    return f'<text class="{style}">{"".join(spans)}</text>'


def _lines(text: str) -> list[str]:
    return textwrap.wrap(text, max(_WRAP, min(len(text) // 3, 2 * _WRAP)), break_long_words=len(text) > 28) or [
        "(no name)"
    ]


def _width(text: str, char_width: float) -> float:
    """An estimate, since the server cannot measure the browser's fonts."""

    def size(char: str) -> float:
        return (
            1.8
            if unicodedata.east_asian_width(char) in ("W", "F")
            else 1.15
            if char.isupper() or char.isdigit()
            else 0.95
        )

    return char_width * max(sum(map(size, line)) for line in _lines(text))
