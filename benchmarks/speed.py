"""Seconds to describe, parse and check small and large inputs through Python, the command line and the app's API.

python -m benchmarks.speed
"""

import random
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from gradio_client import Client

import d2t
from d2t.files import json_lines, open_source, read_records
from d2t.ui.server import build, launch_options

_GRAPH = "Ida Marsh : birth place : Whitby | Ida Marsh : occupation : potter | Whitby : country : England"
_TEXT = "Ida Marsh is a potter who was born in Whitby, England."


def _seconds(job: Callable[[], object]) -> str:
    started = time.perf_counter()
    job()
    return f"{time.perf_counter() - started:.2f}"


def _command(*arguments: object) -> str:
    line = [sys.executable, "-m", "d2t", *map(str, arguments), "--json"]
    return _seconds(lambda: subprocess.run(line, check=True, capture_output=True))


def _table(rows: int) -> str:
    rng, towns = random.Random(0), ("Leeds", "York", "Hull")
    lines = (
        f"Block {n},{rng.choice(towns)},{rng.randint(1900, 2020)},{rng.randint(1, 30)},{rng.choice(('yes', 'no'))}\n"
        for n in range(rows)
    )
    return "name,town,yr_built,floors,has_lift\n" + "".join(lines)


def main(rows: int = 20_000, texts: int = 200) -> None:
    """Python and the API have the model loaded already. The command's times include starting."""
    engine, served = d2t.load(), build(d2t.load())
    _, address, _ = served.launch(prevent_thread_lock=True, quiet=True, **launch_options())
    client = Client(address, verbose=False)
    prose = [f"{_TEXT} She opened her studio in {1900 + n}." for n in range(texts)]
    with TemporaryDirectory() as folder:
        table, lines = Path(folder, "table.csv"), Path(folder, "texts.jsonl")
        table.write_text(_table(rows), encoding="utf-8")
        lines.write_text(json_lines([{"text": text} for text in prose]), encoding="utf-8")
        times = {
            "describe one graph": (
                _seconds(lambda: engine.describe(_GRAPH)),
                _command("describe", "--text", _GRAPH),
                _seconds(lambda: client.predict(_GRAPH, api_name="/describe")),
            ),
            f"describe {rows:,} rows": (
                _seconds(lambda: engine.describe(read_records(open_source(table)).records)),
                _command("describe", table),
                "-",
            ),
            "parse one text": (
                _seconds(lambda: engine.parse(_TEXT)),
                _command("parse", "--text", _TEXT),
                _seconds(lambda: client.predict(_TEXT, api_name="/parse")),
            ),
            f"parse {texts:,} texts": (_seconds(lambda: engine.parse(prose)), _command("parse", lines), "-"),
            "check one text": (
                _seconds(lambda: engine.check(_GRAPH, _TEXT)),
                _command("check", "--data", _GRAPH, "--text", _TEXT),
                "-",
            ),
        }
    served.close()
    print("| seconds to | Python | command | API |\n|---|---|---|---|")
    for job, found in times.items():
        print(f"| {job} | {' | '.join(found)} |")


if __name__ == "__main__":
    typer.run(main)
