import csv
import json

import pytest

from d2t.errors import UserError
from d2t.facts import Fact, Record
from d2t.files import Output, Table, check_destination, parsed_output, save
from d2t.results import Parsed


def test_a_spreadsheet_runs_no_formula_and_keeps_its_numbers(tmp_path):
    cells = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", "-40", "-1,200.5", "+3%", "Ada"]
    save(Output([], [], Table(["=x"], [[cell] for cell in cells])), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(newline="") as file:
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
