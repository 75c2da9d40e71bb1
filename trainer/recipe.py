"""Recipes: everything that decides a training run, validated before it starts."""

from pathlib import Path
from typing import Literal, Self

import yaml
from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, PositiveFloat, PositiveInt, ValidationError
from pydantic import model_validator as validates

from d2t.errors import UserError

RECIPES = Path(__file__).parent / "recipes"
Task = Literal["describe", "parse", "fields", "refer"]


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class SourceSettings(_Settings):
    """One source of pairs. Relative paths are below the folder given as `--corpora`."""

    kind: Literal["corpus", "phrasebook", "prose", "graphs"] = "corpus"
    path: Path | None = None  # a corpus's pairs; for the phrasebook, the pool of tables that it has phrases for
    dev: Path | None = None
    where: dict[str, str] = {}  # keep only lines whose value for each key starts with this
    tasks: dict[Task, PositiveFloat] = Field(default={"describe": 1.0, "parse": 1.0}, min_length=1)
    size: PositiveInt | None = None  # what it counts as when sources are mixed; by default its number of pairs

    @validates(mode="after")
    def _is_usable(self) -> Self:
        if self.kind == "corpus" and self.path is None:
            raise ValueError("a corpus needs a path")
        if "refer" in self.tasks and self.kind != "phrasebook":
            raise ValueError("only the phrasebook knows which rows are people, so only it can teach refer")
        if "describe" in self.tasks and self.kind == "prose":
            raise ValueError("prose says more than its fields do, so it cannot teach describe")
        return self


class Recipe(_Settings):
    """See docs/training.md for what each setting does."""

    base: str | None = None
    start_from: str | None = None
    style_dim: PositiveInt = 16
    lora_rank: PositiveInt | None = None
    int8: bool = False

    sources: dict[str, SourceSettings] = {}
    held_out: list[Path] = []
    temperature: PositiveFloat = 2.0
    styled_share: float = Field(default=0.2, ge=0, le=1)
    mmd_weight: NonNegativeFloat = 1.0

    steps: PositiveInt | None = None
    minutes: PositiveFloat | None = None
    batch_size: PositiveInt = 16
    learning_rate: PositiveFloat = 3e-4
    warmup: float = Field(default=0.03, ge=0, lt=1)
    weight_decay: NonNegativeFloat = 0.0
    dropout: float = Field(default=0.1, ge=0, lt=1)
    scored_words: PositiveInt | None = None
    longest: PositiveInt = 256
    checkpoint_minutes: PositiveFloat = 10
    seed: int = 0

    @validates(mode="after")
    def _is_complete(self) -> Self:
        if (self.base is None) == (self.start_from is None):
            raise ValueError("give either base (a T5) or start_from (a d2t model, or 'bundled')")
        if self.steps is None and self.minutes is None:
            raise ValueError("give steps or minutes")
        return self


def read_recipe(name: str, **overrides: object) -> Recipe:
    """The recipe in a YAML file, or the bundled one of that name, with any overrides that are not None."""
    path = Path(name) if Path(name).is_file() else RECIPES / f"{name}.yaml"
    if not path.is_file():
        bundled = ", ".join(sorted(recipe.stem for recipe in RECIPES.glob("*.yaml")))
        raise UserError(f"There is no recipe {name}. Give a YAML file or one of: {bundled}.")
    try:
        settings = yaml.safe_load(path.read_bytes())
        if not isinstance(settings, dict):
            raise UserError(f"{path} should hold settings, one “name: value” a line.")
        return Recipe.model_validate(settings | {key: value for key, value in overrides.items() if value is not None})
    except yaml.YAMLError as error:
        raise UserError(f"{path} is not valid YAML: {error}") from error
    except ValidationError as error:
        faults = "; ".join(f"{'.'.join(map(str, e['loc'])) or 'recipe'}: {e['msg']}" for e in error.errors())
        raise UserError(f"{path} is not a valid recipe. {faults}") from error
