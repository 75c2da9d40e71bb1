"""The four notations, JSON objects and rows, all read into records."""

from d2t.formats.notations import as_notation, read, recognise, write
from d2t.formats.objects import from_json, from_objects
from d2t.formats.rows import records_from_rows

__all__ = ["as_notation", "from_json", "from_objects", "read", "recognise", "records_from_rows", "write"]
