from datetime import date, time

import pytest

from d2t.errors import UserError
from d2t.files import Choices, Table, Text, open_source, read_pairs, read_table, read_texts

STAFF = [["name", "code"], ["Ada", "00420"], ["Bo", "NA"]]
PARTS = [["part", "bin"], ["Bolt", "A 1"]]


def read(path, **choices):
    return read_table(open_source(path, Choices(**choices)))


def test_titles_and_merged_cells(workbook):
    rows = [
        ["Sales by shop"],
        ["Region", "Shop", "Sales", ""],
        ["", "", "Q1", "Q2"],
        ["North", "Leeds", "1", "2"],
        ["", "York", "3", "4"],
        ["Total", "", "4", "6"],
    ]
    merges = [(0, 0, 0, 3), (1, 0, 2, 0), (1, 2, 1, 3), (3, 0, 4, 0), (5, 0, 5, 1)]
    table, notes = read(workbook({"Sales": rows}, merges=merges))
    assert table.header == ["Region", "Shop", "Sales Q1", "Sales Q2"]
    assert table.rows == [["North", "Leeds", "1", "2"], ["North", "York", "3", "4"], ["Total", "", "4", "6"]]
    assert all(said in " ".join(notes) for said in ("“Sales by shop”", "Rows 2 to 3", "merged cell"))


def test_several_tables_need_a_choice(workbook):
    path = workbook({"Staff": STAFF, "Parts": PARTS})
    with pytest.raises(UserError, match="“Staff”, “Parts”.*--sheet"):
        read(path)
    with pytest.raises(UserError, match="no sheet “3”"):
        read(path, sheet="3")
    assert read(path, sheet="parts") == read(path, sheet="2") == (Table(PARTS[0], PARTS[1:]), [])
    table, (note,) = read(path, first_sheet=True)
    assert table.rows == STAFF[1:] and "not “Parts”" in note


def test_the_only_visible_table_is_chosen(workbook):
    sheets = {"About": [["Read me"], ["first"]], "Empty": [], "Lists": PARTS, "Staff": STAFF}
    table, (note,) = read(workbook(sheets, hidden=["Lists"]))
    assert table.rows == STAFF[1:] and "not “About”, “Lists”" in note


def test_texts_and_pairs(workbook):
    source = open_source(workbook({"Texts": [["food", "text"], ["Thai", "It is Thai."]]}))
    assert read_texts(source) == ([Text("1", "It is Thai.")], [])
    assert read_pairs(source)[1] == ["It is Thai."]


@pytest.mark.parametrize("workbook", ["xlsx", "xls"], indirect=True)
def test_values_read_as_displayed(workbook):
    shown = {
        "00420": (420, "00000"),
        "12.5%": (0.125, "0.0%"),
        "£1,200.50": (1200.5, '"£"#,##0.00'),
        "4 March 2021": (date(2021, 3, 4), "d mmmm yyyy"),
        "9:05": (time(9, 5), "h:mm"),
        "26:00": (26 / 24, "[h]:mm"),
        "123456789012345": 123456789012345,
        "TRUE": True,
    }
    table, _ = read(workbook({"Values": [list("abcdefgh"), list(shown.values())]}))
    assert table.rows == [list(shown)]


@pytest.mark.parametrize("workbook", ["xlsx"], indirect=True)
def test_a_formula_with_no_result_is_pointed_out(workbook):
    table, (note,) = read(workbook({"Sums": [["a", "b"], [1, "=A2*2"]]}))
    assert table.rows == [["1", ""]] and "no saved result" in note and "B2" in note
