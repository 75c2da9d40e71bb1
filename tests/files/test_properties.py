"""Seeded random tables read back exactly however they are saved, and damaged files are read or refused."""

import csv
import io
import random
from contextlib import suppress

from d2t.errors import UserError
from d2t.files import Table, open_source, read_records, read_table

CELLS = [
    "00420",
    "NA",
    "1,50",
    "-40",
    "12345678901234567890",
    "Bø",
    "€5 – “é”",
    "½±§",
    'a "b"',
    "x;y",
    "a|b",
    "l\nm",
    "",
]


def random_table(rng):
    header = rng.sample(["name", "size", "prix, €", "größe", "code", "code"], rng.randint(2, 5))
    rows = [[f"row {n}", *rng.choices(CELLS, k=len(header) - 1)] for n in range(rng.randint(1, 8))]
    rows[0][1] = "7"
    return Table(header, rows)


def with_clutter(table, rng):
    blank = [""] * len(table.header)
    rows = [*rng.choice([[], [["Stock list", *blank[1:]], blank]]), table.header]
    for row in table.rows:
        rows += [blank] * (rng.random() < 0.2) + [row]
    return rows


def test_csv_reads_back(tmp_path):
    rng = random.Random(0)
    for _ in range(500):
        table, text = random_table(rng), io.StringIO()
        csv.writer(text, delimiter=rng.choice(",;\t|")).writerows(with_clutter(table, rng))
        encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
        (tmp_path / "a.csv").write_bytes(text.getvalue().encode(encoding))
        assert read_table(open_source(tmp_path / "a.csv"))[0] == table, (encoding, text.getvalue())


def test_workbooks_read_back(workbook):
    rng = random.Random(0)
    for _ in range(10):
        table = random_table(rng)
        assert read_table(open_source(workbook({"A": with_clutter(table, rng)})))[0] == table


def test_damage_is_never_a_crash(workbook):
    rng = random.Random(0)
    path = workbook({"A": with_clutter(random_table(rng), rng)})
    whole = path.read_bytes()
    for _ in range(30):
        at = rng.randrange(len(whole))
        path.write_bytes(whole[:at] + rng.choice([b"", rng.randbytes(2) + whole[at + 2 :]]))
        with suppress(UserError):
            read_records(open_source(path))
