import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest

import d2t
from d2t.cli import main
from d2t.facts import NOTATIONS
from d2t.formats import read

MILL = "name[The Mill], eatType[pub], food[Italian]"
PROSE = "The Mill is a pub that serves Italian food."


@pytest.fixture
def run(capsys):
    """Run a command in this process, and return its exit status and what it printed to each stream."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def loaded(engine, monkeypatch):
    monkeypatch.setattr(d2t, "load", lambda model: engine)


def test_help_loads_neither_torch_nor_gradio():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "d2t", "--help"], capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "describe" in done.stdout
    assert "typer" in imported and not imported & {"torch", "gradio"}


def test_describe_prints_a_line_per_row_and_its_guesses_apart(run, loaded, cases):
    status, out, err = run("describe", cases / "missing.csv", "--json")
    lines = [json.loads(line) for line in out.splitlines()]
    assert (status, [line["id"] for line in lines]) == (0, ["1", "2", "3", "4"])
    assert all(len(line["descriptions"][0]["spans"]) >= len(line["facts"]) for line in lines)
    assert "“NA” in population" in err


def test_describe_reads_standard_input_and_saves(run, loaded, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("name,city\nAda,Łódź\n".encode())))
    status, out, _ = run("describe", "-", "-o", tmp_path / "out.txt")
    assert (status, out) == (0, "")
    assert "Łódź" in (tmp_path / "out.txt").read_text(encoding="utf-8")


def test_describe_and_parse_write_workbooks(run, loaded, tmp_path):
    (tmp_path / "in.csv").write_text("name;city\nAda;Hull\n")
    assert run("describe", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx")[0] == 0
    header, row = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert (header, row[:2]) == (("name", "city", "description", "status"), ("Ada", "Hull")) and "Hull" in row[2]
    assert run("parse", "--text", PROSE, "-o", tmp_path / "out.xlsx")[0] == 0
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"].value == PROSE


def test_a_bad_row_fails_the_command_once_the_rest_are_written(run, loaded, tmp_path):
    (tmp_path / "in.csv").write_text("name,city\nAda,Hull\nBo,Leeds,UK\nCy,York\n")
    status, _, err = run("describe", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx")
    header, _, bad, last = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert (status, header) == (1, ("name", "city", None, "description", "status", "error"))
    assert bad[:5] == ("Bo", "Leeds", "UK", None, "error") and bad[5] in err
    assert "York" in last[3] and "1 of 3 rows failed" in err


def test_a_table_that_xlsx_cannot_hold_is_refused_before_the_model_loads(run, tmp_path):
    (tmp_path / "in.csv").write_text(f"name,note\nAda,{'x' * 40_000}\n")
    status, _, err = run("describe", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx", "--model", "./absent")
    assert status == 2 and "row 1, column 2 has 40,000" in err


@pytest.mark.parametrize("notation", NOTATIONS)
def test_parse_prints_the_notation_asked_for(run, loaded, notation):
    status, out, _ = run("parse", "--text", PROSE, "--to", notation)
    assert (status, read(out).notation) == (0, notation)


def test_a_file_of_texts_becomes_a_table(run, loaded, tmp_path):
    path = tmp_path / "texts.jsonl"
    path.write_text(json.dumps({"id": "a", "text": PROSE}) + '\n{"text": ""}\n')
    _, out, _ = run("parse", path, "--fields", "name, food")
    header, first, second = csv.reader(io.StringIO(out))
    assert (header, first[0], second) == (["id", "name", "food"], "a", ["2", "", ""])
    assert all(cell in PROSE for cell in first[1:])


def test_check_fails_on_a_problem_unless_it_prints_json(run, loaded, tmp_path):
    path = tmp_path / "pairs.jsonl"
    path.write_text("".join(json.dumps({"mr": MILL, "text": text}) + "\n" for text in (PROSE, "The Mill is a pub.")))
    status, out, _ = run("check", path)
    assert (status, out.splitlines()[0]) == (1, "1: faithful")
    assert "omitted" in out.splitlines()[1]
    status, out, _ = run("check", path, "--json")
    assert (status, [len(json.loads(line)["problems"]) for line in out.splitlines()]) == (0, [0, 1])
    assert run("check", "--data", MILL, "--text", PROSE)[0] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["describe"], "either a FILE"),
        (["describe", "absent.csv"], "absent.csv"),
        (["describe", "--text", MILL, "--sheet", "2"], "--sheet applies"),
        (["parse", "--text", "Hi.", "--header-row", "3-1"], "--header-row takes"),
        (["describe", "--text", " "], "empty"),
        (["describe", "--text", "name[Mill"], "line 1, column 1"),
        (["describe", "--text", MILL, "--subject", "food"], "names its own subjects"),
        (["describe", "--text", MILL, "--json", "-o", "out.csv"], ".jsonl"),
        (["describe", "--text", MILL, "--model", "./absent/model"], "absent"),
        (["parse", "--text", PROSE, "--to", "xml"], "graph, triples, mr, table"),
        (["parse", "--text", PROSE, "--fields", ","], "--fields is empty"),
        (["check", "--text", PROSE], "--data with --text"),
    ],
)
def test_a_mistake_gets_a_message(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out) == (2, "")
    assert err.startswith("Error: ") and message in err
