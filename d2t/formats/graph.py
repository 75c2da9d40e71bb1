"""Graphs: `[HEAD] Ada Lin [TYPE] birth place [TAIL] Leeds`."""

import re

from d2t.facts import Fact, Record
from d2t.formats.syntax import UNNAMED_RELATION, escape, escape_name, malformed, mask, stated, unescape, unescape_name

TAG = re.compile(r"\[(?:HEAD|TYPE|TAIL)\]")
_ORDER = ("[HEAD]", "[TYPE]", "[TAIL]")
_SPECIAL = r"\[(?=(?:HEAD|TYPE|TAIL)\])"


def read(text: str) -> Record:
    tags = list(TAG.finditer(mask(text)))
    if not tags or text[: tags[0].start()].strip():
        raise malformed("graph", "expected [HEAD]", text, 0)
    ends = [tag.start() for tag in tags[1:]] + [len(text)]
    parts = []
    for i, (tag, end) in enumerate(zip(tags, ends, strict=True)):
        if tag[0] != _ORDER[i % 3]:
            raise malformed("graph", f"expected {_ORDER[i % 3]}, not {tag[0]}", text, tag.start())
        parts.append(text[tag.end() : end])
        if i % 3 and not parts[-1].strip():
            raise malformed("graph", f"nothing follows {tag[0]}", text, tag.start())
    if len(parts) % 3:
        raise malformed("graph", f"expected {_ORDER[len(parts) % 3]}", text, len(text))
    triples = zip(parts[0::3], parts[1::3], parts[2::3], strict=True)
    return Record(stated(Fact(unescape_name(s), unescape(r), unescape_name(v)) for s, r, v in triples), "graph")


def write(record: Record) -> str:
    return " ".join(
        f"[HEAD] {escape_name(fact.subject, _SPECIAL)} "
        f"[TYPE] {escape(fact.relation or UNNAMED_RELATION, _SPECIAL)} "
        f"[TAIL] {escape_name(fact.value, _SPECIAL)}"
        for fact in record.facts
    )
