"""Short ways to write the records of the aligner's and the checker's tests."""

from d2t.facts import Fact, Record


def row(cells: str, key: tuple[int, ...] = (0,), noun: str = "") -> Record:
    """`name=Inn; pool=no`, named by its first cell unless `key` says otherwise."""
    pairs = [cell.split("=", 1) for cell in cells.split("; ")]
    subject = " ".join(pairs[i][1] for i in key)
    return Record(tuple(Fact(subject, *pair) for pair in pairs), "row", key=key, noun=noun)


def graph(triples: str) -> Record:
    """`Ada : birthPlace : Leeds | Leeds : country : England`."""
    return Record(tuple(Fact(*triple.split(" : ")) for triple in triples.split(" | ")))
