import json
import subprocess
import sys

import pytest
import yaml

from d2t.errors import UserError
from d2t.model.checkpoint import load_checkpoint
from trainer.loop import train
from trainer.recipe import RECIPES, Recipe, read_recipe

TOWNS = ["Leeds", "York", "Bath", "Hull", "Derby", "Ely"]


@pytest.fixture
def settings(tiny_base, tmp_path):
    def line(name, town):
        return json.dumps({"triples": [[name, "birthPlace", town]], "texts": [f"{name} was born in {town}."]})

    (tmp_path / "train.jsonl").write_text("\n".join(line(name, town) for name in ("Ada", "Bo") for town in TOWNS))
    (tmp_path / "dev.jsonl").write_text("\n".join(line("Ada", town) for town in ("Leeds", "Paris")))
    sources = {"births": {"path": "train.jsonl", "dev": "dev.jsonl"}}
    return {"base": str(tiny_base), "style_dim": 4, "learning_rate": 0.02, "batch_size": 8, "sources": sources}


def last_stage(checkpoint):
    return checkpoint.training["stages"][-1]


@pytest.mark.parametrize("lora_rank", [None, 8])
def test_a_tiny_model_learns_both_directions(settings, tmp_path, lora_rank):
    start = train(Recipe(**settings, steps=1, lora_rank=lora_rank), tmp_path, tmp_path / "start")
    onward = settings | {"base": None, "start_from": str(tmp_path / "start")}
    train(Recipe(**onward, steps=50, lora_rank=lora_rank), tmp_path, tmp_path / "end")
    end = load_checkpoint(tmp_path / "end")
    assert [stage["steps"] for stage in end.training["stages"]] == [1, 50]
    for task in ("births describe", "births parse"):
        assert last_stage(end)["dev_loss"][task] < 0.6 * last_stage(start)["dev_loss"][task]


def test_the_command_stops_on_the_clock_and_keeps_an_existing_model(settings, tmp_path):
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(settings | {"steps": 1_000_000}))
    options = ["--corpora", tmp_path, "--minutes", "0.02", "--out", tmp_path / "out"]
    command = [sys.executable, "-m", "trainer", "train", tmp_path / "recipe.yaml", *options]
    first = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "1 overlap a dev or test set" in first.stderr
    assert "examples/s  0:00:00 left" in first.stderr
    assert 0 < last_stage(load_checkpoint(tmp_path / "out"))["steps"] < 1_000_000
    second = subprocess.run(command, capture_output=True, text=True, check=False)
    assert second.returncode == 1
    assert "already holds a model" in second.stderr
    assert "Traceback" not in second.stderr


@pytest.mark.parametrize("path", sorted(RECIPES.glob("*.yaml")), ids=lambda path: path.stem)
def test_bundled_recipes_are_valid(path):
    assert read_recipe(path.stem).sources


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("base: t5\nsteps: 1\nlearning_rte: 1", "learning_rte: Extra inputs"),
        ("base: t5\nsteps: -1", "steps: Input should be greater than 0"),
        ("base: t5", "give steps or minutes"),
        ("steps: 1", "give either base"),
        ("base: t5\nsteps: 1\nsources: {a: {}}", "sources.a: .*a corpus needs a path"),
        ("base: [", "not valid YAML"),
        ("", "should hold settings"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "recipe.yaml").write_text(content)
    with pytest.raises(UserError, match=cause):
        read_recipe(str(tmp_path / "recipe.yaml"))
