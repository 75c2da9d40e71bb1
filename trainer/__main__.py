"""The trainer's command line.

python -m trainer train continue --corpora DIR --minutes 30 --out runs/mine
"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from d2t.errors import UserError
from d2t.model.folder import MANIFEST
from trainer.recipe import SourceSettings, read_recipe

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def _about() -> None:
    """Train a d2t model."""


@app.command()
def train(
    recipe: Annotated[str, typer.Argument(help="A YAML file, or the name of a bundled recipe.")] = "adapt",
    pairs: Annotated[Path | None, typer.Option(help="Your own pairs: JSONL with the data and `text`.")] = None,
    corpora: Annotated[Path, typer.Option(help="The folder that the recipe's paths are relative to.")] = Path(),
    minutes: Annotated[float | None, typer.Option(help="Train for this long.")] = None,
    seed: Annotated[int | None, typer.Option(help="Decides the examples and their order.")] = None,
    out: Annotated[Path, typer.Option(help="The checkpoint's folder.")] = Path("runs/model"),
    overwrite: Annotated[bool, typer.Option(help="Replace a model that is already in that folder.")] = False,
) -> None:
    """Train as a recipe says."""
    settings = read_recipe(recipe, minutes=minutes, seed=seed)
    if pairs:
        # The user's pairs weigh as much as the largest other source, however few they are.
        size = max((source.size or 1 for source in settings.sources.values()), default=1)
        own = SourceSettings(path=pairs.resolve(), size=size if size > 1 else None)
        settings = settings.model_copy(update={"sources": {**settings.sources, "pairs": own}})
    if not settings.sources:
        raise UserError("There is nothing to train on: give --pairs, or sources in the recipe.")

    if (out / MANIFEST).exists() and not overwrite:
        raise UserError(f"{out} already holds a model. Choose another --out, or pass --overwrite.")
    out.mkdir(parents=True, exist_ok=True)
    from trainer.loop import train as run  # torch loads only once the settings are known to be good

    run(settings, corpora, out)


def main() -> None:
    # Huge pages spare a CPU most of its page faults, as each step allocates and frees its activations.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
