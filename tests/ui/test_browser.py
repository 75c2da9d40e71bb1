"""The app in a real browser, with the bundled model."""

import re
from threading import Event

import openpyxl
import pytest
from playwright.sync_api import expect

from d2t.formats import read

PROSE = "The Mill is a pub that serves Italian food."
PASTE = """(input, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


def open_tab(page, name):
    tab = page.get_by_role("tab", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")


def click(page, name):
    page.get_by_role("button", name=name).filter(visible=True).first.click()


def seen(page, selector):
    return page.locator(selector).filter(visible=True)


def expect_highlighted(page, *values):
    for value in values:
        expect(seen(page, ".result .text mark").filter(has_text=value).first).to_be_visible()


def upload(page, button, path):
    with page.expect_file_chooser() as chooser:
        click(page, button)
    chooser.value.set_files(path)


@pytest.mark.parametrize(
    ("tab", "data"),
    [
        ("Graph", "[HEAD] Ada Lin [TYPE] birth place [TAIL] Łódź"),
        ("Graph", "Ada Lin : birth place : Łódź | Łódź : country : Poland"),
        (
            "Table",
            "<page_title> Ada </page_title> <table> <cell> Łódź <col_header> City </col_header> </cell> </table>",
        ),
        ("Table", "name,city\nAda Lin,Łódź"),
        ("Meaning representation", "name[The Mill], near[Łódź]"),
    ],
)
def test_describing_in_every_format(page, tab, data):
    open_tab(page, tab)
    seen(page, ".notation textarea").fill(data)
    click(page, "Describe")
    expect_highlighted(page, "Łódź")
    colour = seen(page, ".result .text mark").filter(has_text="Łódź").first.get_attribute("class")
    expect(seen(page, f".result section:last-child .{colour}").filter(has_text="Łódź")).to_have_count(1)
    page.wait_for_function("[...document.querySelectorAll('.grid input')].some((input) => input.value === 'Łódź')")


def test_parsing_in_every_format_and_describing_the_result(page):
    formats = [("Graph", "graph"), ("Triples", "triples"), ("Table", "table"), ("Meaning representation", "mr")]
    for (label, notation), food in zip(formats, ["Italian", "French", "Indian", "Chinese"], strict=True):
        open_tab(page, "Parse")
        seen(page, ".prose-input textarea").fill(PROSE.replace("Italian", food))
        page.get_by_role("radio", name=label).check()
        click(page, "Parse")
        expect_highlighted(page, food)
        expect(seen(page, ".result .graph")).to_have_count(1 if notation == "graph" else 0)
        record = read(seen(page, ".notation textarea").input_value())
        assert record.notation == notation

        click(page, "Describe this data")
        expect(page.locator(f"#describe-{notation.replace('triples', 'graph')}")).to_be_visible()
        expect_highlighted(page, *(fact.value for fact in record.facts if fact.flag is None))


def test_an_example_runs_on_a_click_and_goes_across_whole(page):
    open_tab(page, "Meaning representation")
    click(page, "A laptop")
    expect_highlighted(page, "Voltra 14")
    text = seen(page, ".result .text").inner_text()
    click(page, "Parse this text")
    expect(page.locator("#parse .result .text")).to_have_text(text)
    expect(page.get_by_role("radio", name="Meaning representation")).to_be_checked()


def test_the_grid_takes_typing_and_a_paste_from_a_spreadsheet(page):
    seen(page, ".grid input").nth(2).fill("Hull_East")
    expect(seen(page, ".notation textarea")).to_have_value(re.compile(r"Hull\\_East"))
    click(page, "Describe")
    expect_highlighted(page, "Hull_East")

    open_tab(page, "Table")
    seen(page, ".grid input").first.evaluate(PASTE, "name\tcode\r\nBolt\t00420\r\n")
    click(page, "+ Row")
    page.get_by_label("name, row 2").fill("Washer")
    page.get_by_label("code, row 2").fill("1.50")
    click(page, "Describe")
    expect_highlighted(page, "Bolt", "00420", "Washer", "1.50")


def test_an_uploaded_table_is_shown_exactly_and_never_as_markup(page, cases):
    open_tab(page, "Table")
    upload(page, "Upload a file", cases / "values.csv")
    expect_highlighted(page, "<script>alert(1)</script>", "{a} ~5", "🍕 Luigi", "00420")
    expect(page.get_by_label("reading, row 7")).to_have_value("00420")
    page.get_by_label("Rows are named by").click()
    page.get_by_role("option", name="city").click()
    click(page, "Describe")
    expect(seen(page, ".result .note")).to_have_count(0)
    with page.expect_download() as download:
        page.get_by_text("Download descriptions.csv").click()
    assert "東京書房" in download.value.path().read_text(encoding="utf-8")


def test_a_workbook_and_a_graph_can_be_uploaded(page, tmp_path):
    book = openpyxl.Workbook()
    for row in (["Stock list"], ["name", "code"], ["Bolt", "00420"]):
        book.active.append(row)
    book.save(tmp_path / "stock.xlsx")
    (tmp_path / "graph.ttl").write_text("<Ada_Lin> <birthPlace> <Leeds> .")
    open_tab(page, "Table")
    upload(page, "Upload a file", tmp_path / "stock.xlsx")
    expect_highlighted(page, "Bolt", "00420")
    expect(seen(page, ".result .note")).to_contain_text("Stock list")
    upload(page, "Upload a file", tmp_path / "graph.ttl")
    expect_highlighted(page, "Leeds")


def test_an_upload_during_a_run_is_not_lost(page, tmp_path, engine, monkeypatch):
    started, released, describe = Event(), Event(), engine.describe

    def held(*arguments, **options):
        started.set()
        released.wait(60)
        return describe(*arguments, **options)

    monkeypatch.setattr(engine, "describe", held)
    open_tab(page, "Table")
    for city in ("Hull", "Leeds"):
        (tmp_path / f"{city}.csv").write_text(f"name,city\nAda,{city}\n")
        with page.expect_request_finished(lambda request: request.method == "POST" and "/upload" in request.url):
            upload(page, "Upload a file", tmp_path / f"{city}.csv")
        assert started.wait(60)
    released.set()
    expect_highlighted(page, "Leeds")


def test_a_bad_row_is_shown_in_its_place(page, tmp_path):
    (tmp_path / "staff.csv").write_text("name,city\nAda,Hull\nBo,Leeds,UK\nCy,York\n")
    open_tab(page, "Table")
    upload(page, "Upload a file", tmp_path / "staff.csv")
    expect_highlighted(page, "Hull", "York")
    expect(seen(page, ".result .card").nth(1)).to_contain_text("line 3: 3 cells under 2 headers")
    expect(seen(page, ".result .note")).to_contain_text("1 of 3 rows failed")


def test_a_semicolon_file_comes_back_as_a_workbook(page, tmp_path):
    rows = [["name", "status", "price"], ["Café Bø", "=1+1", "1,50"], ["Bolt", "NA", "00420"]]
    (tmp_path / "stock.csv").write_text("\n".join(map(";".join, rows)), encoding="cp1252")
    open_tab(page, "Table")
    upload(page, "Upload a file", tmp_path / "stock.csv")
    expect_highlighted(page, "Café Bø", "00420")
    with page.expect_download() as download:
        page.get_by_text("Download descriptions.xlsx").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    sheet = openpyxl.load_workbook(tmp_path / "descriptions.xlsx").active
    header, *saved = map(list, sheet.values)
    assert header == [*rows[0], "description", "status 2"]
    assert [row[:3] for row in saved] == rows[1:]
    assert [row[3] for row in saved] == seen(page, ".result .text").all_text_contents()
    assert {cell.data_type for row in sheet for cell in row} == {"s"}


def test_a_file_of_texts_becomes_a_table(page, tmp_path):
    (tmp_path / "texts.csv").write_text(f"text\n{PROSE}\nThe Vaults is a pub that serves French food.\n")
    open_tab(page, "Parse")
    page.get_by_label("Fields to extract").fill("name, food, telephone")
    upload(page, "Upload texts", tmp_path / "texts.csv")
    expect(seen(page, ".result th")).to_have_text(["id", "name", "food", "telephone"])
    expect(seen(page, ".result tbody tr")).to_have_count(2)
    values = seen(page, ".result td mark").all_inner_texts()
    click(page, "Describe this data")
    expect(page.locator("#describe-table")).to_be_visible()
    expect_highlighted(page, *values)


def test_check_marks_the_text_and_the_data(page):
    open_tab(page, "Check")
    click(page, "A wrong year")
    expect(seen(page, ".result .text .fault")).to_have_text("1977")
    expect(seen(page, ".result .data .fault")).to_have_text(["1971", "architect"])
    click(page, "A faithful text")
    expect(seen(page, ".result .status")).to_contain_text("Faithful")


def test_a_mistake_is_shown_with_its_place(page):
    seen(page, ".notation textarea").fill("[HEAD] Ada [TAIL] <b>${1 + 1} {{x}}")
    click(page, "Describe")
    expect(seen(page, ".refusal")).to_contain_text("line 1, column 12 (near “[TAIL] <b>${1 + 1} {{x}}”)")
    expect(seen(page, ".send")).to_have_count(0)


def test_the_page_fits_a_phone_and_brings_a_result_into_view(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for tab in ("Table", "Parse", "Check"):
        open_tab(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 360, "height": 500})
    click(page, "Swapped rooms")
    expect(seen(page, ".result .status")).to_be_in_viewport()
