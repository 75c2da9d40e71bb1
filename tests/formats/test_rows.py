import pytest

from d2t.errors import UserError
from d2t.formats import from_objects
from d2t.formats.rows import records_from_rows, row_notes


def records(table, **options):
    header, *rows = (line.split(",") for line in table.split(" / "))
    return records_from_rows(header, rows, **options)


def column(header, cells):
    """What each cell of one column becomes: its fact, or None if it is left unsaid."""
    found = records_from_rows([header], [[cell] for cell in cells.split()], subject="")
    return [record.facts[0] if record.facts else None for record in found]


@pytest.mark.parametrize(
    ("table", "subject"),
    [
        ("id,name,city / 1,Ada,Leeds / 2,Bo,York", "Ada"),
        ("id,artist,title / 1,Kay,Dawn / 2,Lee,Dusk", "Dawn"),
        ("staff_id,first_name,last_name,department_name / 7,Julia,Nayer,Sales / 8,Tom,Ito,Legal", "Julia Nayer"),
        ("name,surname / Julia,Nayer / Tom,Ito", "Julia Nayer"),
        ("employee,title / Ada Lin,Clerk / Bo Ek,Chef", "Ada Lin"),
        ("product_id,product_name / 1,Kettle / 2,Lamp", "Kettle"),
        ("order_id,customer_name / 88213,Nadia / 88214,Piet", "88213"),
        ("carrier,weight,order_id / DHL,2,88213 / UPS,3,88214", "88213"),
        ("price,address / 9,14 Larch Road / 8,9 Quarry Lane", "14 Larch Road"),
        ("rank,country,country_code / 1,Kenya,KE / 2,Peru,PE", "Kenya"),
        ("city,beds,price / Leeds,2,900 / York,3,950", ""),
        ("species,mass / Adelie,3 / Adelie,4 / Gentoo,5", ""),
        ("date,status / 2024-01-02,late / 2024-01-03,early", ""),
    ],
)
def test_the_subject_is_guessed(table, subject):
    record = records(table)[0]
    assert {fact.subject for fact in record.facts} == {subject}
    assert " ".join(record.facts[i].value for i in record.key) == subject


def test_the_user_chooses_the_subject():
    table = "name,city,land / Ada,Leeds,UK"
    assert records(table, subject="City")[0].facts[0].subject == "Leeds"
    assert records(table, subject="city,land")[0].key == (1, 2)
    assert records(table, subject="")[0].key == ()
    with pytest.raises(UserError, match="no column “town”.*name, city, land"):
        records(table, subject="town")


def test_a_row_without_its_name_is_nameless():
    record = records("age,name / 3,Ada / 4, / 5,Bo", noun="cat")[1]
    assert (record.id, record.key, record.facts[0].subject, record.noun) == ("2", (), "", "cat")


def test_no_cell_is_lost_to_odd_headers_or_ragged_rows():
    long, short = records("tag,tag, / a,b,c,d / e")
    assert [(f.relation, f.value) for f in long.facts] == [
        ("tag", "a"),
        ("tag", "b"),
        ("column 3", "c"),
        ("column 4", "d"),
    ]
    assert len(short.facts) == 1


@pytest.mark.parametrize(
    ("header", "cells", "is_real"),
    [
        ("population", "NA 431000", False),
        ("city", "N/A Leeds", False),
        ("score", "- 4", False),
        ("height", "unknown 4", False),
        ("state", "NA TX", False),
        ("insured", "NA YES NO", False),
        ("country_code", "NA BW ZM", True),
        ("country_code", "NA", True),
        ("region", "NA EMEA APAC", True),
        ("symbol", "Na K", True),
        ("strand", "- +", True),
        ("parking", "None Street", True),
    ],
)
def test_a_marker_is_unsaid_unless_its_column_shows_it_to_be_real(header, cells, is_real):
    assert (column(header, cells)[0] is not None) == is_real


def test_the_user_sees_and_changes_what_is_missing():
    header, rows = ["code", "size"], [["NA", "NA"], ["BW", "-99"]]
    notes = row_notes(header, rows, subject="")
    assert notes == ["Left unsaid as missing: “NA” in size.", "Kept as a real value: “NA” in code."]
    assert [len(record.facts) for record in records_from_rows(header, rows, missing=["-99"])] == [2, 1]
    assert [len(record.facts) for record in records_from_rows(header, rows, missing=[])] == [2, 2]


@pytest.mark.parametrize(
    ("header", "cells", "answer"),
    [
        ("garage", "no yes", False),
        ("isFurnished", "TRUE FALSE", True),
        ("has_pool", "0 0", False),
        ("cancelled", "1 0 NA", True),
        ("in_stock", "1", True),
        ("Central_Air", "N Y", False),
        ("children", "0 1", None),
        ("goals_scored", "1 0", None),
        ("speed", "1 0", None),
        ("sex", "f f", None),
        ("sex", "F M", None),
        ("country", "NO SE", None),
        ("origin", "NO DK FI", None),
        ("band", "Yes Queen", None),
    ],
)
def test_flags(header, cells, answer):
    assert column(header, cells)[0].flag is answer


def test_objects_with_the_same_keys_are_one_table():
    rows = [{"city": "Windhoek", "country": "NA"}, {"mr": "name[Rye]", "id": 7}, {"country": "DE", "city": "Bonn"}]
    windhoek, rye, bonn = from_objects([*rows, {"city": "Oslo", "country": "NO"}])[:3]
    assert [fact.value for fact in windhoek.facts + bonn.facts] == ["Windhoek", "NA", "Bonn", "DE"]
    assert (rye.notation, rye.id) == ("mr", "7")
