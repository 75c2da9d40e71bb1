import subprocess
import sys

import pytest

from d2t.errors import UserError
from d2t.files import limits, open_source, read_records

LONG = "x" * (limits.MAX_CELL_CHARACTERS + 1)
NAMES = [f"c{i}" for i in range(limits.MAX_COLUMNS + 1)]
TOO_LARGE = {
    "long.csv": (f"a,b\n1,{LONG}", "line 2 has a cell over"),
    "longer.csv": (f"a,b\n1,{LONG * 2}", "line 2 has a cell over"),
    "long.json": (f'[{{"a": "{LONG}"}}]', "item 1 has a cell over"),
    "long.ttl": (f'<a> <b> "{LONG}" .', "has a cell over"),
    "wide.csv": (",".join(NAMES) + "\n1", "2,001 columns"),
    "wide.jsonl": ("\n".join(f'{{"{name}": 1}}' for name in NAMES), "2,001 columns"),
    "deep.json": ("[" * 5000 + "]" * 5000, "nested deeper"),
    "deep.jsonl": ('{"a":' * 500 + "1" + "}" * 500, "nested deeper"),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_shapes_past_a_limit(tmp_path, name):
    content, message = TOO_LARGE[name]
    (tmp_path / name).write_text(content)
    with pytest.raises(UserError, match=message):
        read_records(open_source(tmp_path / name))


@pytest.mark.parametrize("workbook", ["xlsx", "ods"], indirect=True)
@pytest.mark.parametrize(
    ("limit", "message"),
    [("MAX_FILE_BYTES", "smaller files"), ("MAX_UNPACKED_BYTES", "unpacks"), ("MAX_CELLS", "cells")],
)
def test_sizes_past_a_limit(workbook, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(UserError, match=message):
        read_records(open_source(workbook({"A": [["a", "b"], ["1", "2"], ["3", "4"]]})))


def test_a_library_is_imported_only_for_its_format():
    code = "import sys, d2t.files; sys.exit(bool({'openpyxl', 'xlrd', 'pyarrow', 'rdflib'} & set(sys.modules)))"
    subprocess.run([sys.executable, "-c", code], check=True)
