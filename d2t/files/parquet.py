"""Parquet. A struct's fields become columns such as `size.cm`, as in JSON."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetFile

from d2t.files.limits import require_shape, require_unpacked_size
from d2t.files.number_format import plain_number
from d2t.files.source import Source, refusing_damage
from d2t.files.table import Row
from d2t.formats.objects import cell_text

_BATCH_ROWS = 1024
_PANDAS_INDEX = "__index_level_"


def parquet_rows(source: Source, notes: list[str]) -> Iterator[Row]:
    """The column names, and then the rows."""
    with refusing_damage(source.name, "Parquet"):
        file = ParquetFile(pa.BufferReader(source.content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        size = sum(group.total_byte_size for group in groups)
        require_unpacked_size(size, source.name)
        require_shape(file.metadata.num_rows, file.metadata.num_columns, source.name)
        fields = list(_flat(file.schema_arrow.empty_table()).schema)
        kept = [i for i, field in enumerate(fields) if _is_data(field)]
        if skipped := [f"“{field.name}”" for field in fields if not _is_data(field)]:
            notes.append(f"Skipped as binary data or row numbers: {', '.join(skipped)}.")
        yield Row(1, [fields[i].name for i in kept])
        number, size = 1, 0
        for batch in file.iter_batches(_BATCH_ROWS):
            # The recorded size counts a repeated value only once.
            size += batch.nbytes
            require_unpacked_size(size, source.name)
            table = _flat(pa.Table.from_batches([batch]))
            for cells in zip(*(_texts(table.column(i)) for i in kept), strict=True):
                number += 1
                yield Row(number, list(cells))


def _flat(table: Any) -> Any:
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    return table


def _is_data(field: Any) -> bool:
    row_numbers = field.name.startswith(_PANDAS_INDEX) and pa.types.is_integer(field.type)
    return not row_numbers and "binary" not in str(field.type)


def _texts(column: Any) -> list[str]:
    if pa.types.is_float32(column.type):
        # Widened directly, 0.1 would become 0.10000000149011612.
        column = column.cast(pa.string()).cast(pa.float64())
    return [_text(value) for value in column.to_pylist()]


def _text(value: object) -> str:
    match value:
        case float() if value == value:
            return plain_number(Decimal(repr(value)))
        case Decimal():
            return f"{value:f}"
        case datetime():
            return str(value).removesuffix(" 00:00:00")
        case list():
            return ", ".join(filter(None, map(_text, value)))
        case dict():
            return "; ".join(filter(None, map(_text, value.items())))
        case (key, item):
            return f"{key}: {text}" if (text := _text(item)) else ""
    return cell_text(value)
