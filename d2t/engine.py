"""The Python interface: one loaded model that describes, parses and checks."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, overload

from d2t.describe import Describer
from d2t.errors import UserError
from d2t.facts import Record
from d2t.formats import as_notation, from_objects, read
from d2t.model.checkpoint import Checkpoint
from d2t.model.decoder import Decoder
from d2t.model.hardware import has_bf16
from d2t.parse import parse
from d2t.results import Checked, Described, Parsed
from d2t.wording.check import check

Data = str | Mapping[str, Any] | Record
Progress = Callable[[int], None]
_CHUNK = 256  # inputs between reports of progress


class Engine:
    """Data is a string in one of the four notations, a row or a corpus line as a dict, or a Record.

    Each method takes one input and returns one result. `describe` and `parse` also take a list, which is much faster
    than a loop, and tell `progress` how many more inputs are done as they go.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._decoder, self._lexicon = Decoder(checkpoint.model, has_bf16()), checkpoint.lexicon
        self._describer = Describer(self._decoder, self._lexicon)

    @overload
    def describe(self, data: Data, *, progress: Progress | None = None) -> Described: ...  # type: ignore[overload-overlap]
    @overload
    def describe(self, data: Iterable[Data], *, progress: Progress | None = None) -> list[Described]: ...
    def describe(self, data: Data | Iterable[Data], *, progress: Progress | None = None) -> Described | list[Described]:
        """A checked description, with the span of each fact."""
        if isinstance(data, str | Mapping | Record):
            return self.describe([data], progress=progress)[0]
        records = _records(data)
        pronouns = self._describer.row_pronouns(records)
        results: list[Described] = []
        for start in range(0, len(records), _CHUNK):
            results += self._describer.describe(records[start : start + _CHUNK], pronouns[start : start + _CHUNK])
            if progress:
                progress(len(results) - start)
        return results

    @overload
    def parse(  # type: ignore[overload-overlap]
        self, text: str, to: str = "graph", fields: Sequence[str] = (), *, progress: Progress | None = None
    ) -> Parsed: ...
    @overload
    def parse(
        self, text: Iterable[str], to: str = "graph", fields: Sequence[str] = (), *, progress: Progress | None = None
    ) -> list[Parsed]: ...
    def parse(
        self,
        text: str | Iterable[str],
        to: str = "graph",
        fields: Sequence[str] = (),
        *,
        progress: Progress | None = None,
    ) -> Parsed | list[Parsed]:
        """The facts of a text, in the notation `to`. With `fields`, just those of them that the text gives."""
        if isinstance(text, str):
            if not text.strip():
                raise UserError("There is no text to parse.")
            return self.parse([text], to, fields, progress=progress)[0]
        texts, notation = list(text), as_notation(to)
        names = fields.split(",") if isinstance(fields, str) else fields
        wanted = list(dict.fromkeys(filter(None, map(str.strip, names))))
        results: list[Parsed] = []
        for start in range(0, len(texts), _CHUNK):
            results += parse(self._decoder, texts[start : start + _CHUNK], notation, wanted)
            if progress:
                progress(len(results) - start)
        return [replace(one, record=replace(one.record, id=str(n))) for n, one in enumerate(results, 1)]

    def check(self, data: Data, text: str) -> Checked:
        """Every way in which a text departs from the data."""
        return check(_records([data])[0], text, self._lexicon)


def _records(data: Iterable[Data]) -> list[Record]:
    items, records = list(data), []
    objects = iter(from_objects([item for item in items if isinstance(item, Mapping)]))
    for number, item in enumerate(items, 1):
        if not isinstance(item, str | Mapping | Record):
            raise UserError(f"Input {number} is a {type(item).__name__}: give a notation's text, a dict or a Record.")
        record = read(item) if isinstance(item, str) else next(objects) if isinstance(item, Mapping) else item
        records.append(record if record.id else replace(record, id=str(number)))
    return records
