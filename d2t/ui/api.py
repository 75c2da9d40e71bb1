"""The public endpoints, `/describe` and `/parse`. They return what `--json` prints."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import gradio as gr
from gradio.events import api as endpoint

from d2t import files
from d2t.engine import Engine
from d2t.errors import UserError
from d2t.formats import as_notation
from d2t.ui.editors import one_record
from d2t.ui.events import MODEL_QUEUE, require_text


def add(engine: Engine) -> None:
    def describe(data: str) -> dict[str, Any]:
        """Describe one record, given in any of the four notations or as a JSON object."""
        with _refusals():
            return engine.describe(one_record(data)).to_json()

    def parse(text: str, to: str = "", fields: str = "") -> dict[str, Any]:
        """Find a text's facts. `to` is graph, triples, mr or table; `fields` lists columns, as in "name, city"."""
        with _refusals():
            columns = files.comma_list(fields)
            notation = as_notation(to or ("table" if columns else "graph"))
            parsed = engine.parse(require_text(text), to=notation, fields=columns)
            return replace(parsed, record=replace(parsed.record, id="1")).to_json()

    endpoint(describe, api_name="describe", concurrency_id=MODEL_QUEUE)
    endpoint(parse, api_name="parse", concurrency_id=MODEL_QUEUE)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise gr.Error(str(error), print_exception=False) from None
