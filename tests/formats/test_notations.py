import pytest

from d2t.errors import UserError
from d2t.facts import NOTATIONS, Fact, Record
from d2t.formats import from_json, read, write

ADA = ("Ada Lin", "birth place", "Leeds")
LEEDS = ("Leeds", "country", "England")


def triples(record):
    return [(fact.subject, fact.relation, fact.value) for fact in record.facts]


@pytest.mark.parametrize(
    ("notation", "text"),
    [
        ("graph", "[HEAD] Ada Lin [TYPE] birth place [TAIL] Leeds"),
        ("triples", "Ada Lin : birth place : Leeds | Leeds : country : England"),
        ("triples", r"Log : opened : 10:30 | Log : path : C:\new | Log : note : see [1], a|b"),
        ("mr", "name[The Mill], eatType[pub], food[Thai], food[Lao, mostly]"),
        ("mr", "eatType[pub], area[city_centre]"),
        ("mr", "name[Ada Lin], birth place[Leeds] | name[Leeds], country[England]"),
        (
            "table",
            "<page_title> Ada Lin </page_title> <section_title> Life </section_title> "
            '<table> <cell> "pH < 7_a" <col_header> Reading </col_header> </cell> </table>',
        ),
    ],
)
def test_ordinary_data_is_recognised_and_written_as_it_came(notation, text):
    record = read(text)
    assert record.notation == notation
    assert write(record, notation) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[HEAD] Ada_Lin [TYPE] birth_place [TAIL] "Leeds"', [("Ada Lin", "birth_place", "Leeds")]),
        (r'a\_b : said : \"hi"', [("a_b", "said", '"hi"')]),
        ('Dish : style : "Squeezed" or "smashed"', [("Dish", "style", '"Squeezed" or "smashed"')]),
        ("Ada Lin : birth place : Leeds\r\n\r\nLeeds : country : England\n", [ADA, LEEDS]),
        ("name[Ada Lin], birth place[Leeds]\nname[Leeds], country[England]", [ADA, LEEDS]),
        ("food[Thai],\nname[Mill], area[]", [("Mill", "food", "Thai"), ("Mill", "name", "Mill")]),
        (
            "<table> <cell> 9 <col_header> Goals </col_header> <row_header> Total </row_header> </cell> "
            "<cell> 4 </cell> </table>",
            [("", "Total Goals", "9"), ("", "value", "4")],
        ),
    ],
)
def test_reading(text, expected):
    assert triples(read(text)) == expected


def test_the_key_of_a_meaning_representation_is_its_name():
    assert read("food[Thai], name[Mill]").key == (1,)
    assert read("food[Thai]").key == ()


@pytest.mark.parametrize("notation", NOTATIONS)
def test_no_facts_are_written_as_nothing(notation):
    assert write(Record(()), notation) == ""


def test_a_subject_is_kept_as_the_name_of_a_meaning_representation():
    assert write(Record((Fact(*ADA),)), "mr") == "name[Ada Lin], birth place[Leeds]"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("Just a sentence.", "line 1, column 1.*expected a graph"),
        ("[HEAD] Ada [TAIL] Leeds", r"line 1, column 12.*expected \[TYPE\]"),
        ("[HEAD] Ada\n[TYPE] home [TAIL]", r"line 2, column 13.*nothing follows \[TAIL\]"),
        ("Ada [TYPE] home [TAIL] Leeds", r"column 1 .*expected \[HEAD\]"),
        ("a : b : c\nAda : Leeds", "line 2, column 1.*found 2 of the 3"),
        ("a : b : c : d", "column 11.*third colon"),
        ("name[Mill], food[Thai", "column 13.*not closed"),
        ("name[Mill] food[Thai]", "column 12.*expected a comma"),
        ("name[Mill], pub", "column 13.*slot"),
        ("<table> <cell> 4 </table>", "column 18.*expected </cell>"),
        ("<table> <cell> 4 </cell>", "at the end.*</table>"),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(UserError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("obj", "expected"),
    [
        ({"triples": [["Ada_Lin", "birth place", '"Leeds"']], "texts": ["…"]}, [ADA]),
        ({"triples": [["Log", "path", r"C:\\[a]"]]}, [("Log", "path", r"C:\\[a]")]),
        ({"mr": "food[Thai]"}, [("", "food", "Thai")]),
        ({"fields": [["name", "ada"], ["job", "nurse"]]}, [("ada", "name", "ada"), ("ada", "job", "nurse")]),
        ({"page_title": "Ada Lin", "cells": [{"value": "Leeds", "col_headers": ["birth place"]}]}, [ADA]),
        ({"cells": 6, "sealed": True, "note": None}, [("", "cells", "6"), ("", "sealed", "true")]),
        ({"size": {"cm": 4}, "tags": ["a", "b"]}, [("", "size.cm", "4"), ("", "tags", "a, b")]),
    ],
)
def test_json_objects(obj, expected):
    assert triples(from_json(obj)) == expected


def test_a_short_triple_is_refused():
    with pytest.raises(UserError, match="Item 2 of “triples”"):
        from_json({"triples": [["a", "b", "c"], ["a", "b"]]})
