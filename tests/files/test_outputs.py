import csv
import json
import sys
from pathlib import Path

import openpyxl
import pytest

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.files import (
    Output,
    Source,
    Table,
    check_destination,
    described_output,
    open_source,
    parsed_output,
    read_records,
    read_table,
    save,
    xlsx_output,
)
from d2t.results import Described, Description, Parsed


def described(source):
    loaded = read_records(source)
    said = (Description("Said.", (), "checked"),)
    return described_output([Described(record, said if record.facts else ()) for record in loaded.records], loaded)


def test_a_spreadsheet_runs_no_formula_and_keeps_its_numbers(tmp_path):
    cells = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", "-40", "-1,200.5", "+3%", "Ada"]
    save(Output([], [], Table(["=x"], [[cell] for cell in cells])), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="", encoding="utf-8-sig") as file:
        assert [row[0] for row in csv.reader(file)] == ["'=x", *(f"'{cell}" for cell in cells[:4]), *cells[4:]]


def test_each_input_gets_one_line():
    text = "a\nb\u2028c"
    output = Output([text, ""], [{"text": text}], Table([], []))
    assert output.render(".txt") == "a b c\n\n"
    assert [json.loads(line) for line in output.render(".jsonl").splitlines()] == [{"text": text}]


def test_fields_become_columns_that_are_empty_where_not_given():
    parsed = Parsed("", Record((Fact("", "city", "Leeds"),), id="7"), "", ())
    assert parsed_output([parsed], ["name", "city"]).table == Table(["id", "name", "city"], [["7", "", "Leeds"]])


@pytest.mark.parametrize(("name", "message"), [("in.csv", "the input"), ("a.pdf", "end in"), ("no/a.csv", "no folder")])
def test_a_bad_destination_is_refused(tmp_path, name, message):
    (tmp_path / "in.csv").touch()
    with pytest.raises(UserError, match=message):
        check_destination(tmp_path / name, tmp_path / "in.csv")


def test_a_failed_save_leaves_nothing_behind(tmp_path):
    (tmp_path / "out.txt").mkdir()
    with pytest.raises(UserError, match="Cannot write"):
        save(Output(["new"], [], Table([], [])), tmp_path / "out.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["out.txt"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_table_comes_back_whole_beside_its_descriptions(tmp_path, suffix):
    header = ["name", "", "Status", "status 2", "description", "code", "code"]
    rows = [["Bø", "1,50", "NA", "", " x ", "00420", "a\nb"], ["東京", "-40", "null", "<r>b</r>", "é", "1e5", "_x0041"]]
    text = "\n".join(";".join(f'"{cell}"' for cell in row) for row in [header, *rows])
    save(described(Source("in.csv", text, "csv")), tmp_path / f"out{suffix}")
    table, _ = read_table(open_source(tmp_path / f"out{suffix}"))
    assert table == Table([*header, "description 2", "status 3"], [[*row, "Said.", "checked"] for row in rows])


def test_json_lines_hold_every_cell_of_the_row():
    (line,) = described(Source("in.csv", "a,a,A,,b\nx,NA,y,z,", "csv")).objects
    assert list(line) == ["id", "facts", "descriptions", "row"]
    assert line["row"] == {"a": "x", "a 2": "NA", "A": "y", "column 4": "z", "b": ""}


@pytest.mark.parametrize(
    ("text", "header"),
    [
        ('{"a": 1}\n{"b": 2}', ["a", "b", "description", "status"]),
        ('{"a": 1}\n{"mr": "b[2]"}', ["id", "text", "status"]),
    ],
)
def test_objects_come_back_as_a_table_if_all_are_rows(text, header):
    assert described(Source("in.jsonl", text, "jsonl")).table.header == header


def test_only_a_csv_file_has_a_byte_order_mark():
    output = Output(["é"], [{}], Table(["é"], []))
    assert (output.encode(".csv"), output.render(".csv")) == (b"\xef\xbb\xbf\xc3\xa9\r\n", "é\r\n")
    assert (output.encode(".txt"), output.encode(".jsonl")) == (b"\xc3\xa9\n", b"{}\n")


def test_a_workbook_holds_only_text(tmp_path):
    cells = ["=1+1", "{=A1}", "@A1", "007", "https://example.org", "x" * 32_767]
    save(Output([], [], Table(["=x"], [[cell] for cell in cells])), tmp_path / "out.xlsx")
    saved = [(cell.value, cell.data_type) for (cell,) in openpyxl.load_workbook(tmp_path / "out.xlsx").active]
    assert saved == [(cell, "s") for cell in ["=x", *cells]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["x" * 32_768]], "row 1, column 1 has 32,768"),
        ([["🍕" * 16_384]], "row 1, column 1 has 32,768"),
        ([["x"]] * xlsx_output.MAX_ROWS, "there are 1,048,576"),
    ],
)
def test_what_a_workbook_cannot_hold_is_refused_and_the_old_one_kept(tmp_path, rows, message):
    (tmp_path / "out.xlsx").write_text("old")
    with pytest.raises(UserError, match=message):
        save(Output([], [], Table(["a"], rows)), tmp_path / "out.xlsx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    save(Output(["new"], [], Table([], [])), tmp_path / "out.txt")
    assert (tmp_path / "out.txt").stat().st_mode & 0o777 == 0o600


def test_redirected_input_is_not_overwritten(tmp_path, monkeypatch):
    with (tmp_path / "in.csv").open("w+") as file, pytest.raises(UserError, match="the input"):
        monkeypatch.setattr(sys, "stdin", file)
        check_destination(tmp_path / "in.csv", Path("-"))
