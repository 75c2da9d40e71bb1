import pytest

from d2t.errors import UserError
from d2t.files import Choices, Source, Table, Text, open_source, read_pairs, read_records, read_table, read_texts

TABLE = Table(["name", "price"], [["Bø", "1,50"], ["Ada", "007"]])


@pytest.mark.parametrize(
    "content",
    [
        'name,price\nBø,"1,50"\nAda,007',
        '\ufeffname,price\r\n\r\nBø,"1,50"\r\nAda,007\r\n,\r\n',
        'name,price\rBø,"1,50"\rAda,007\r',
        'name, price\nBø, "1,50"\nAda, 007\n',
        'name,price,,\nBø,"1,50",,\nAda,007,,\n',
        "name;price\nBø;1,50\nAda;007\n",
        "sep=;\nname;price\nBø;1,50\nAda;007\n",
        "Report\nname;price\nBø;1,50\nAda;007\n",
        "Prices, in euros\nAs of May, 2024\nname;price\nBø;1,50\nAda;007\n",
        "Report;\n;\nname;price\nBø;1,50\n;\nAda;007\n;\nSource: the shop;\n",
        "name\tprice\nBø\t1,50\nAda\t007\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, content):
    path = tmp_path / "rows.csv"
    path.write_bytes(content.encode())
    assert read_table(open_source(path))[0] == TABLE


def test_short_rows_are_filled_and_blank_rows_are_skipped():
    table, notes = read_table(Source("rows.csv", 'a,b\n1\n,\n"x\ny",2\n'))
    assert table.rows == [["1", ""], ["x\ny", "2"]]
    assert notes == ["Blank rows skipped: 1."]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "a.csv is empty"),
        ("a.csv", b"name,city\n", "no rows"),
        ("a.csv", "name\nAda\n".encode("utf-16-le"), "not text in UTF-8.*--encoding"),
        ("a.csv", b"name,price\nAda,1\nBo,1,500\n", "line 3: 3 cells under 2 headers"),
        ("a.csv", b"name,\nAda,1\nBo,2\n", "line 1.*title.*--header-row 1.*--header-row 2"),
        ("a.csv", b"full name\nLin, Ada\nEk, Bo\n", "line 1.*title"),
        ("a.csv", b'name,price\n"Ada,1\nBo,2\n', "line 2: not valid CSV"),
        ("a.xlsx", b"PK", "workbook"),
        ("a.jsonl", b'{"a": 1}\n{"a": }', "line 2, column 7"),
        ("a.xlsx", b"PK\3\4 cut short", "damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0 cut short", "damaged"),
        ("a.xls", b"<html><table>", "not the workbook"),
        ("a.parquet", b"PAR1\x15 cut short", "damaged"),
        ("a.json", b'[{"a": 1},\n{"a": }]', "line 2, column 7"),
        ("a.json", b"[]", "no rows"),
        ("a.json", b'[{"a": 1}, 2]', "item 2.*one JSON object"),
        ("a.json", b'{"id": 1, "items": [{"a": 1}]}', "“items”.*--sheet"),
        ("a.ttl", b"<a> <b> <c> .\n<a> x:y <c> .", "line 2: not valid Turtle"),
        ("a.ttl", b"@prefix a: <b> .", "no triples"),
        ("a.jsonl", b"[1]", "one JSON object"),
        ("a.jsonl", b'{"a": 1, "a": 2}', "“a” is given 2 times"),
        ("a.jsonl", b'{"a": "\\ud800"}', "not a character"),
        ("a.jsonl", b'\n{"mr": "name[Mill"}', "a.jsonl, line 2.*not closed"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_records(open_source(tmp_path / name))


def test_jsonl_mixes_shapes_and_keeps_numbers_as_spelled():
    lines = '{"name": "Ada", "price": 3.50}\n\n{"id": "x", "mr": "food[Thai]"}\n{"name": "Bo", "n": 1e3}'
    records = read_records(Source("lines", lines)).records
    assert [record.id for record in records] == ["1", "x", "3"]
    assert [record.facts[-1].value for record in records] == ["3.50", "Thai", "1e3"]


def test_namibia_is_real_and_an_unknown_population_is_not(cases):
    records = read_records(open_source(cases / "missing.csv")).records
    values = [[fact.value for fact in record.facts] for record in records[:3]]
    assert values == [["Windhoek", "NA", "431000"], ["Gaborone", "BW"], ["Lusaka", "ZM"]]


@pytest.mark.parametrize(
    ("text", "notation"),
    [("a,b\n1,2", "row"), ('{"a": 1}', "row"), ("name[A], x[1],\ny[2]", "mr"), ("A : x : 1, 2\nA : y : 3", "triples")],
)
def test_input_without_a_file_name_is_recognised(text, notation):
    assert [record.notation for record in read_records(Source("standard input", text)).records] == [notation]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (Source("a.txt", "One, two.\nThree, four.\n", "text"), [Text("1", "One, two.\nThree, four.")]),
        (Source("a.csv", "id,Text\nk,One.\n,Two.", "csv"), [Text("k", "One."), Text("2", "Two.")]),
        (Source("-", '{"text": "One."}\n{"id": 9, "text": ""}'), [Text("1", "One."), Text("9", "")]),
    ],
)
def test_texts(source, expected):
    assert read_texts(source) == (expected, [])


@pytest.mark.parametrize("content", ["text,food\nThai.,Thai", '{"food": "Thai", "text": "Thai."}'])
def test_the_text_of_a_pair_is_not_one_of_its_facts(content):
    loaded, texts = read_pairs(Source("pairs", content))
    assert ([fact.relation for fact in loaded.records[0].facts], texts) == (["food"], ["Thai."])


@pytest.mark.parametrize(
    ("encoding", "given", "noted"),
    [("utf-16", None, False), ("cp1252", None, True), ("utf-16-be", "utf-16-be", False), ("cp850", "CP850", False)],
)
def test_encodings(tmp_path, encoding, given, noted):
    (tmp_path / "a.csv").write_bytes("name;price\nBø;1,50\nAda;007\n".encode(encoding))
    table, notes = read_table(open_source(tmp_path / "a.csv", Choices(encoding=given)))
    assert (table, bool(notes)) == (TABLE, noted)


@pytest.mark.parametrize(
    ("text", "sheet"),
    [
        ('[{"name": "Ada", "n": 1.50},\n {"name": "Bo", "n": 1e3}]', None),
        ('{"name": "Ada", "n": 1.50}\n{"name": "Bo", "n": 1e3}', None),
        ('{"rows": [{"name": "Ada", "n": 1.50}, {"name": "Bo", "n": 1e3}]}', None),
        ('{"count": 2, "rows": [{"name": "Ada", "n": 1.50}, {"name": "Bo", "n": 1e3}]}', "rows"),
    ],
)
def test_json_documents(text, sheet):
    records = read_records(Source("a.json", text, "json", choices=Choices(sheet))).records
    assert [[fact.value for fact in record.facts] for record in records] == [["Ada", "1.50"], ["Bo", "1e3"]]


@pytest.mark.parametrize(("choices", "option"), [(Choices(sheet="1"), "--sheet"), (Choices(header=range(0)), "--head")])
def test_a_choice_that_cannot_apply_is_refused(choices, option):
    with pytest.raises(UserError, match=option):
        read_records(Source("a.jsonl", '{"a": 1}', "jsonl", choices=choices))
