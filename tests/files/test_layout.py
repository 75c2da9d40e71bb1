import pytest

from d2t.errors import UserError
from d2t.files import Choices, Source, header_rows, read_table


def read(text, header=None):
    table, notes = read_table(Source("a.csv", text, "csv", choices=Choices(header=header and header_rows(header))))
    return [table.header, *table.rows], " ".join(notes)


@pytest.mark.parametrize(
    ("text", "header", "rows"),
    [
        ("a,,a\n1,2,3", None, [["a", "", "a"], ["1", "2", "3"]]),
        (",a,b\n0,x,y", None, [["", "a", "b"], ["0", "x", "y"]]),
        ("Saved:,today,\na,b,c\n1,2,3", None, [["a", "b", "c"], ["1", "2", "3"]]),
        ("Sales\nshop,2020,2021\nx,1,2", None, [["shop", "2020", "2021"], ["x", "1", "2"]]),
        ("a,b\nx,1\n\ny,", None, [["a", "b"], ["x", "1"], ["y", ""]]),
        ("a,b\nx,1\n\nSource: y,", "1", [["a", "b"], ["x", "1"], ["Source: y", ""]]),
        ("x,1\ny,2", "0", [["column 1", "column 2"], ["x", "1"], ["y", "2"]]),
        ("price\n1,5\n2,5", "1", [["price"], ["1,5"], ["2,5"]]),
        ("shop,Sales,\n,Q1,Q2\nx,1,2", "1-2", [["shop", "Sales Q1", "Sales Q2"], ["x", "1", "2"]]),
    ],
)
def test_the_table_is_found(text, header, rows):
    assert read(text, header)[0] == rows


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Price list\na,b\nx,1", "above the header: line 1 (“Price list”)"),
        ("a,b\nx,1\n\nSource: us", "below the table: line 4 (“Source: us”)"),
        ("x,1\ny,2", "--header-row 0"),
        ("a,b\nx,1\nTotal,1", "The last row, “Total”"),
    ],
)
def test_nothing_is_skipped_silently(text, note):
    assert note in read(text)[1]


def test_the_chosen_header_must_exist():
    with pytest.raises(UserError, match="line 9 is empty"):
        read("a,b\n1,2", "9")
