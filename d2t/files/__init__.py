"""Files in and out: tables, workbooks, JSON, graphs and plain text."""

from d2t.files.destination import check_capacity, check_destination, save
from d2t.files.inputs import (
    Loaded,
    RowOptions,
    Text,
    comma_list,
    read_pairs,
    read_records,
    read_table,
    read_texts,
    table_records,
)
from d2t.files.outputs import Output, described_output, json_lines, parsed_output
from d2t.files.source import TABLE_KINDS, Choices, Source, header_rows, open_source
from d2t.files.table import Table
from d2t.formats import records_from_rows

__all__ = [
    "TABLE_KINDS",
    "Choices",
    "Loaded",
    "Output",
    "RowOptions",
    "Source",
    "Table",
    "Text",
    "check_capacity",
    "check_destination",
    "comma_list",
    "described_output",
    "header_rows",
    "json_lines",
    "open_source",
    "parsed_output",
    "read_pairs",
    "read_records",
    "read_table",
    "read_texts",
    "records_from_rows",
    "save",
    "table_records",
]
