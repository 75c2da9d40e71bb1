from datetime import date
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq

from d2t.files import open_source, read_table


def test_typed_values_become_text(tmp_path):
    columns = {
        "id": [2**62 + 1, None],
        "code": ["00420", "NA"],
        "price": [Decimal("1.50"), None],
        "share": pa.array([0.1, float("nan")], pa.float32()),
        "day": [date(2021, 3, 4), None],
        "size": [{"cm": 4.0}, None],
        "tags": [["a", "b"], []],
        "photo": [b"\x89PNG", None],
    }
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    table, (note,) = read_table(open_source(tmp_path / "a.parquet"))
    assert table.header == ["id", "code", "price", "share", "day", "size.cm", "tags"]
    assert table.rows == [
        ["4611686018427387905", "00420", "1.50", "0.1", "2021-03-04", "4", "a, b"],
        ["", "NA", "", "", "", "", ""],
    ]
    assert "“photo”" in note
