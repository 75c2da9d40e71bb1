import pytest

from d2t.files import Source, read_records

PREFIXES = """@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def facts(text):
    loaded = read_records(Source("graph", text))
    return [[(f.subject, f.relation, f.value) for f in record.facts] for record in loaded.records], loaded.notes


def test_labels_name_things_and_each_subject_is_a_record():
    records, notes = facts(
        PREFIXES
        + """:Q1 rdfs:label "Ada Lin"@en, "Ада Лин"@ru ; :P19 :Q2 ; a :Nurse .
        :Q2 rdfs:label "Leeds" ; :country :United_Kingdom .
        :P19 rdfs:label "birth place" ."""
    )
    assert records == [
        [("Ada Lin", "birth place", "Leeds"), ("Ada Lin", "type", "Nurse")],
        [("Leeds", "country", "United Kingdom")],
    ]
    assert len(notes) == 2


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ('"00420"^^xsd:integer', ["00420"]),
        ('"soon"^^xsd:date', ["soon"]),
        ("1.50", ["1.50"]),
        ('"a_b"', ["a_b"]),
        ('("x" "y")', ["x", "y"]),
        ("<https://example.org/page.html>", ["https://example.org/page.html"]),
        ("<https://example.museum>", ["https://example.museum"]),
        ("<Caf%C3%A9>", ["Café"]),
        ("[]", ["item 1"]),
    ],
)
def test_values(written, values):
    assert facts(f"{PREFIXES}:a :b {written} .")[0] == [[("a", "b", value) for value in values]]


def test_n_triples():
    assert facts('<http://example.org/a> <http://example.org/b> "\\u00e9" .\r\n')[0] == [[("a", "b", "é")]]
