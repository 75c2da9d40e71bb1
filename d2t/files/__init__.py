"""Files in and out: CSV, JSON Lines and plain text."""

from d2t.files.delimited import Table, read_csv
from d2t.files.inputs import Loaded, RowOptions, Text, comma_list, read_pairs, read_records, read_texts, table_records
from d2t.files.outputs import Output, check_destination, described_output, json_lines, parsed_output, save
from d2t.files.source import Source, open_source
from d2t.formats import records_from_rows

__all__ = [
    "Loaded",
    "Output",
    "RowOptions",
    "Source",
    "Table",
    "Text",
    "check_destination",
    "comma_list",
    "described_output",
    "json_lines",
    "open_source",
    "parsed_output",
    "read_csv",
    "read_pairs",
    "read_records",
    "read_texts",
    "records_from_rows",
    "save",
    "table_records",
]
