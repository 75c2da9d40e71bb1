"""The command line. Results go to standard output, and everything else to standard error."""

import io
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

import d2t
from d2t import files
from d2t.errors import UserError
from d2t.files.source import require_unicode
from d2t.formats import as_notation
from d2t.model.folder import BUNDLED, load_lexicon
from d2t.results import Checked
from d2t.wording.check import check as check_text

EXIT_PROBLEMS = 1
EXIT_USER_ERROR = 2
_FAILURES_LISTED = 10

cli = typer.Typer(
    help="Turn data into text that states every value, and text back into data.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Model = Annotated[
    str | None, typer.Option(metavar="PATH_OR_HUB_ID", help="A checkpoint to use in place of the bundled model.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per input.")]
Out = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="OUT", help="Write a .csv, .xlsx, .jsonl or .txt file.")
]
Subject = Annotated[
    str | None,
    typer.Option(metavar="COL", help="The column that names a row: several as first,last, or '' for none."),
]
Noun = Annotated[str, typer.Option(metavar="WORD", help="What a row is, such as order or penguin.")]
Missing = Annotated[
    str | None,
    typer.Option(metavar="NA,null", help="The cells that stand for no value, or '' if every cell is real."),
]
Sheet = Annotated[
    str | None, typer.Option(metavar="NAME", help="A workbook's sheet, by name or number, or the JSON key of the rows.")
]
HeaderRow = Annotated[
    str | None, typer.Option(metavar="N", help="The row that holds the headers: several as 3-4, or 0 for none.")
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="A text file's encoding, such as cp1251.")]


@cli.command()
def describe(
    file: Annotated[Path | None, typer.Argument(help="A table, workbook, JSON, graph or notation; - is stdin.")] = None,
    text: Annotated[str | None, typer.Option(metavar="DATA", help="Data in any of the four notations.")] = None,
    subject: Subject = None,
    noun: Noun = "",
    missing: Missing = None,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
    encoding: Encoding = None,
    out: Out = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Write a description of each record."""
    _check_out(out, file, json)
    source = _source(file, text, _choices(sheet, header_row, encoding))
    loaded = files.read_records(source, _row_options(subject, noun, missing), keep_going=True)
    _note(loaded.notes)
    if out and loaded.table:
        files.check_capacity(out, loaded.table)
    engine = d2t.load(model)
    with _progress("Describing", len(loaded.records)) as advance:
        results = engine.describe(loaded.records, progress=advance)
    _emit(files.described_output(results, loaded), out, ".jsonl" if json else ".txt")
    if loaded.failures:
        _note([failure.cause for failure in loaded.failures.values()][:_FAILURES_LISTED])
        _note([f"{len(loaded.failures):,} of {len(results):,} rows failed."])
        raise typer.Exit(EXIT_PROBLEMS)


@cli.command()
def parse(
    file: Annotated[Path | None, typer.Argument(help="A .txt file, or a table or JSON of texts; - is stdin.")] = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="The text to parse.")] = None,
    to: Annotated[
        str | None,
        typer.Option(metavar="graph|triples|mr|table", help="The notation: graph, or table with --fields, by default."),
    ] = None,
    fields: Annotated[str | None, typer.Option(metavar="a,b,c", help="Extract only these columns.")] = None,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
    encoding: Encoding = None,
    out: Out = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Find the facts in each text."""
    _check_out(out, file, json)
    columns = files.comma_list(fields or "")
    if fields is not None and not columns:
        raise UserError("--fields is empty. List the columns to extract, such as --fields name,city,price.")
    notation = as_notation(to or ("table" if columns else "graph"))
    source = _source(file, text, _choices(sheet, header_row, encoding))
    texts, notes = files.read_texts(source) if file else ([files.Text("1", source.text)], [])
    _note(notes)
    engine = d2t.load(model)
    with _progress("Parsing", len(texts)) as advance:
        found = engine.parse([item.text for item in texts], to=notation, fields=columns, progress=advance)
    results = [replace(r, record=replace(r.record, id=item.id)) for r, item in zip(found, texts, strict=True)]
    if empty := sum(not result.record.facts for result in results):
        _note(["No facts were found." if len(results) == 1 else f"No facts in {empty} of {len(results)} texts."])
    as_table = bool(file and columns) and notation == "table"
    _emit(files.parsed_output(results, columns), out, ".jsonl" if json else ".csv" if as_table else ".txt")


@cli.command()
def check(
    file: Annotated[Path | None, typer.Argument(help="A table or JSON with the data and a text; - is stdin.")] = None,
    data: Annotated[str | None, typer.Option("--data", metavar="DATA", help="Data in any notation.")] = None,
    text: Annotated[str | None, typer.Option("--text", metavar="TEXT", help="The text to hold against it.")] = None,
    subject: Subject = None,
    noun: Noun = "",
    missing: Missing = None,
    sheet: Sheet = None,
    header_row: HeaderRow = None,
    encoding: Encoding = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Say where each text departs from its data. Without --json, the exit status is 1 if any does."""
    loaded, texts = _pairs(
        file, data, text, _row_options(subject, noun, missing), _choices(sheet, header_row, encoding)
    )
    _note(loaded.notes)
    lexicon, results = load_lexicon(model or BUNDLED), []
    with _progress("Checking", len(texts)) as advance:
        for record, claim in zip(loaded.records, texts, strict=True):
            results.append(check_text(record, claim, lexicon))
            advance(1)
    if json:
        sys.stdout.write(files.json_lines([result.to_json() for result in results]))
        return
    sys.stdout.writelines(_verdict(result) + "\n" for result in results)
    if any(result.problems for result in results):
        raise typer.Exit(EXIT_PROBLEMS)


@cli.command()
def app(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, the first free from 7860.")] = None,
    model: Model = None,
) -> None:
    """Serve the app on this computer."""
    from d2t.ui import launch  # Importing Gradio takes seconds.

    launch(model, port)


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Values are printed exactly, whatever the locale, and CSV brings its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        given = sys.argv[1:] if arguments is None else arguments
        cli([require_unicode(argument, "An argument") for argument in given], prog_name="d2t")
    except UserError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(EXIT_USER_ERROR)


def _source(file: Path | None, text: str | None, choices: files.Choices) -> files.Source:
    if file is not None and text is None:
        return files.open_source(file, choices)
    if file is not None or text is None:
        raise UserError("Give either a FILE (- for standard input) or --text.")
    if not text.strip():
        raise UserError("There is nothing to read: --text is empty.")
    return files.Source("--text", text, choices=choices)


def _pairs(
    file: Path | None, data: str | None, text: str | None, options: files.RowOptions, choices: files.Choices
) -> tuple[files.Loaded, list[str]]:
    if file is not None and data is None and text is None:
        return files.read_pairs(files.open_source(file, choices), options)
    if file is not None or data is None or text is None:
        raise UserError("Give either a FILE (- for standard input), or --data with --text.")
    loaded = files.read_records(files.Source("--data", data, choices=choices), options)
    if len(loaded.records) > 1:
        raise UserError(f"--data holds {len(loaded.records)} records, and one text is checked against one.")
    return loaded, [text]


def _choices(sheet: str | None, header_row: str | None, encoding: str | None) -> files.Choices:
    return files.Choices(sheet, None if header_row is None else files.header_rows(header_row), encoding)


def _row_options(subject: str | None, noun: str, missing: str | None) -> files.RowOptions:
    return files.RowOptions(subject, noun, None if missing is None else files.comma_list(missing))


def _check_out(out: Path | None, file: Path | None, json: bool) -> None:
    if out is None:
        return
    files.check_destination(out, file)
    if json and out.suffix.lower() != ".jsonl":
        raise UserError(f"--json writes JSON Lines, so {out} should end in .jsonl.")


def _emit(output: files.Output, out: Path | None, suffix: str) -> None:
    if out is None:
        sys.stdout.write(output.render(suffix))
    else:
        files.save(output, out)
        _note([f"Wrote {out}."])


def _verdict(result: Checked) -> str:
    problems = " | ".join(f"{problem.kind}: {problem.message}" for problem in result.problems)
    return " ".join(f"{result.record.id}: {problems or 'faithful'}".splitlines())


def _note(notes: Sequence[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


@contextmanager
def _progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar in a terminal; in a log, a line at each tenth."""
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=total)

        def advance(count: int) -> None:
            before = int(bar.tasks[0].completed)
            bar.advance(task, count)
            if total > 1 and not console.is_terminal and (before + count) * 10 // total > before * 10 // total:
                _note([f"{label}: {before + count} of {total}"])

        yield advance
