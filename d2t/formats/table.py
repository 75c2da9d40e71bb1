"""Tables, as ToTTo writes them.

`<page_title> Ada Lin </page_title> <table> <cell> Leeds <col_header> Birthplace </col_header> </cell> </table>`

The page title is the subject. Facts about several subjects are written as several tables, one after another.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.formats.syntax import UNNAMED_RELATION, by_subject, escape, malformed, mask, stated, unescape

_TAG_TAIL = r"/?(?:page_title|section_title|table|cell|col_header|row_header)>"
TAG = re.compile(f"<{_TAG_TAIL}")
_SPECIAL = f"<(?={_TAG_TAIL})"


def read(text: str) -> Record:
    cursor = _Cursor(text, mask(text))
    facts: list[Fact] = []
    sections = []
    while not cursor.done():
        title = cursor.element("page_title") if cursor.at("<page_title>") else ""
        if cursor.at("<section_title>"):
            sections.append(cursor.element("section_title"))
        cursor.take("<table>")
        while cursor.at("<cell>"):
            facts.append(_cell(cursor, title))
        cursor.take("</table>", expected="<cell> or </table>")
    return Record(stated(facts), "table", section="; ".join(dict.fromkeys(filter(None, sections))))


def write(record: Record) -> str:
    parts = []
    for subject, facts in by_subject(record.facts).items():
        parts += [_element("page_title", subject), _element("section_title", record.section), "<table>"]
        for fact in facts:
            parts += ["<cell>", escape(fact.value, _SPECIAL), _element("col_header", fact.relation), "</cell>"]
        parts.append("</table>")
    return " ".join(filter(None, parts))


def cell_fact(title: str, value: str, row_headers: Iterable[str], col_headers: Iterable[str]) -> Fact:
    """A cell's relation is its headers, each said once. A cell that heads its own row is not its own relation."""
    headers = [header for header in row_headers if header != value] + list(col_headers)
    return Fact(title, " ".join(dict.fromkeys(filter(None, headers))) or UNNAMED_RELATION, value)


@dataclass
class _Cursor:
    text: str
    masked: str
    position: int = 0

    def done(self) -> bool:
        self._skip_space()
        return self.position == len(self.text)

    def at(self, tag: str) -> bool:
        self._skip_space()
        return self.masked.startswith(tag, self.position)

    def take(self, tag: str, expected: str = "") -> None:
        if not self.at(tag):
            raise self._error(expected or tag)
        self.position += len(tag)

    def content(self) -> str:
        tag = TAG.search(self.masked, self.position)
        start, self.position = self.position, tag.start() if tag else len(self.text)
        return unescape(self.text[start : self.position])

    def element(self, name: str) -> str:
        self.take(f"<{name}>")
        content = self.content()
        self.take(f"</{name}>")
        return content

    def _skip_space(self) -> None:
        while self.text[self.position : self.position + 1].isspace():
            self.position += 1

    def _error(self, expected: str) -> UserError:
        return malformed("table", f"expected {expected}", self.text, self.position)


def _cell(cursor: _Cursor, title: str) -> Fact:
    cursor.take("<cell>")
    value = cursor.content()
    headers: dict[str, list[str]] = {"row_header": [], "col_header": []}
    while name := next((name for name in headers if cursor.at(f"<{name}>")), None):
        headers[name].append(cursor.element(name))
    cursor.take("</cell>")
    return cell_fact(title, value, headers["row_header"], headers["col_header"])


def _element(name: str, content: str) -> str:
    return f"<{name}> {escape(content, _SPECIAL)} </{name}>" if content else ""
