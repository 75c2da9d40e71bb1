"""Turtle and N-Triples: one record per subject, in the file's order. An address is only ever a name."""

import logging
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

import rdflib
from rdflib import RDF, BNode, Graph, Literal
from rdflib.plugins.parsers.notation3 import BadSyntax
from rdflib.store import Store
from rdflib.term import Node

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.files.limits import require_lengths
from d2t.files.source import Source, refusing_damage, require_unicode

Statements = dict[Node, list[tuple[Node, Node]]]

# The best first.
_LABELS = [
    "http://www.w3.org/2004/02/skos/core#prefLabel",
    "http://www.w3.org/2000/01/rdf-schema#label",
    "http://schema.org/name",
    "https://schema.org/name",
    "http://xmlns.com/foaf/0.1/name",
    "http://purl.org/dc/terms/title",
    "http://purl.org/dc/elements/1.1/title",
]
# Without a base of its own, the library would resolve relative names against the working folder.
_BASE = "http://relative.invalid/"

# It logs a traceback for each value that does not fit its datatype. Values are only text here.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


class _InOrder(Store):
    """The library's own stores forget the order of the triples."""

    def __init__(self) -> None:
        super().__init__()
        self.statements: Statements = {}

    def add(self, triple: Any, context: Any, quoted: bool = False) -> None:
        subject, predicate, value = triple
        self.statements.setdefault(subject, []).append((predicate, value))


def read_graph(source: Source, notes: list[str]) -> list[Record]:
    statements = _parse(source)
    lists = {node: dict(pairs) for node, pairs in statements.items() if _is_list(node, pairs)}
    labels = {node: label for node, pairs in statements.items() if (label := _label(pairs)) is not None}
    names: dict[Node, str] = {node: label.strip() for node, label in labels.items()}
    for node, pairs in statements.items():
        for blank in [node, *(value for _, value in pairs)]:
            if isinstance(blank, BNode) and blank not in names and blank not in lists:
                names[blank] = f"item {len(names) - len(labels) + 1}"

    def name(node: Node) -> str:
        if isinstance(node, Literal):
            return str(node).strip()
        return names.get(node) or _local_name(str(node), known=node in statements)

    records: list[Record] = []
    translations = 0
    for node, pairs in statements.items():
        if node in lists:
            continue
        said = _without_translations(pairs)
        translations += len(pairs) - len(said)
        facts = [
            Fact(name(node), names.get(predicate) or _local_name(str(predicate), known=True), text)
            for predicate, value in said
            if not (str(predicate) in _LABELS and str(value).strip() == names.get(node))
            for item in _items(value, lists)
            if (text := name(item))
        ]
        for fact in facts:
            require_unicode(fact.subject + fact.relation + fact.value, source.name)
            require_lengths(map(len, (fact.subject, fact.relation, fact.value)), source.name)
        if facts:
            records.append(Record(tuple(dict.fromkeys(facts)), "graph", str(len(records) + 1)))
    if not records:
        raise UserError(f"{source.name} has no triples to describe, other than labels and empty values.")
    counts = {
        "Blank nodes with no label, called “item 1” and so on": len(names) - len(labels),
        "Values skipped because English or untagged ones stand beside them": translations,
        "Subjects with only a label or empty values, which get no record": len(statements) - len(lists) - len(records),
    }
    notes += [f"{what}: {count:,}." for what, count in counts.items() if count]
    return records


def _parse(source: Source) -> Statements:
    """N-Triples is a subset of Turtle, whose parser also tells the line of a mistake."""
    store = _InOrder()
    # Normalising would turn "00420"^^xsd:integer into 420, and the library has only this switch for it.
    normalise, rdflib.NORMALIZE_LITERALS = rdflib.NORMALIZE_LITERALS, False
    with refusing_damage(source.name, "Turtle or N-Triples"):
        try:
            text = re.sub(r"\r\n?", "\n", source.text) + "\n"
            Graph(store, bind_namespaces="none").parse(data=text, format="turtle", publicID=_BASE)
        except BadSyntax as error:
            line = min(error.lines + 1, text.rstrip().count("\n") + 1)
            raise UserError(f"{source.name}, line {line}: not valid Turtle or N-Triples ({error._why}).") from error
        finally:
            rdflib.NORMALIZE_LITERALS = normalise
    return store.statements


def _is_list(node: Node, pairs: list[tuple[Node, Node]]) -> bool:
    return isinstance(node, BNode) and len(pairs) == 2 and dict(pairs).keys() == {RDF.first, RDF.rest}


def _items(value: Node, lists: dict[Node, dict[Node, Node]]) -> Iterator[Node]:
    """The members of a list, or else the value itself."""
    waiting, seen = [value], set()
    while waiting:
        node = waiting.pop()
        if node not in lists:
            if node != RDF.nil:
                yield node
        elif node not in seen:
            seen.add(node)
            waiting += [lists[node][RDF.rest], lists[node][RDF.first]]


def _is_foreign(value: Node) -> bool:
    return isinstance(value, Literal) and (value.language or "en").lower().partition("-")[0] != "en"


def _without_translations(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    english = {predicate for predicate, value in pairs if isinstance(value, Literal) and not _is_foreign(value)}
    return [(predicate, value) for predicate, value in pairs if not (predicate in english and _is_foreign(value))]


def _label(pairs: list[tuple[Node, Node]]) -> str | None:
    found = [(p, value) for p, value in pairs if str(p) in _LABELS and isinstance(value, Literal) and value.strip()]
    return str(min(found, key=lambda pair: (_is_foreign(pair[1]), _LABELS.index(str(pair[0]))))[1]) if found else None


def _local_name(address: str, *, known: bool) -> str:
    """The last part of an address. One that is a link or a code, and not a `known` term of the graph, stays whole."""
    address = address.removeprefix(_BASE)
    last = re.split(r"[/#]", address.rstrip("/#"))[-1]
    is_link = address.endswith(("/", "//" + last)) or re.search(r"\?|\.[a-z]{2,4}$|^\d+$|:", last)
    return address if is_link and not known else unquote(last).replace("_", " ").strip() or address or "this document"
