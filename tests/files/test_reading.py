import pytest

from d2t.errors import UserError
from d2t.files import Source, Table, Text, open_source, read_csv, read_pairs, read_records, read_texts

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
        "name\tprice\nBø\t1,50\nAda\t007\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, content):
    path = tmp_path / "rows.csv"
    path.write_bytes(content.encode())
    assert read_csv(open_source(path)) == TABLE


def test_short_rows_and_empty_rows_keep_their_places():
    table = read_csv(Source("rows.csv", 'a,b\n1\n,\n"x\ny",2\n'))
    assert table.rows == [["1", ""], ["", ""], ["x\ny", "2"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", b"", "a.csv is empty"),
        ("a.csv", b"name,city\n", "no rows"),
        ("a.csv", "name\nBø\n".encode("cp1252"), "not UTF-8.*line 2"),
        ("a.csv", "name\nAda\n".encode("utf-16-le"), "not UTF-8"),
        ("a.csv", b"name,price\nAda,1\nBo,1,500\n", "line 3: 3 cells under 2 headers"),
        ("a.csv", b"Report,\nname,price\nAda,1\n", "line 1.*title"),
        ("a.csv", b"Report\nname;price\nAda;1\n", "line 1.*title"),
        ("a.csv", b'name,price\n"Ada,1\nBo,2\n', "line 2: not valid CSV"),
        ("a.xlsx", b"PK", "workbook"),
        ("a.jsonl", b'{"a": 1}\n{"a": }', "line 2, column 7"),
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
    assert read_texts(source) == expected


@pytest.mark.parametrize("content", ["text,food\nThai.,Thai", '{"food": "Thai", "text": "Thai."}'])
def test_the_text_of_a_pair_is_not_one_of_its_facts(content):
    loaded, texts = read_pairs(Source("pairs", content))
    assert ([fact.relation for fact in loaded.records[0].facts], texts) == (["food"], ["Thai."])
