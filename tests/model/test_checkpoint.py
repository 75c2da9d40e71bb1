import json

import pytest
import torch

from d2t.errors import UserError
from d2t.model import folder as checkpoints
from d2t.model.base import new_model
from d2t.model.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from d2t.model.folder import BUNDLED, MANIFEST
from d2t.model.network import Base
from d2t.wording.lexicon import Lexicon
from tests.tiny import save_tiny_t5


def changed(model, lora_rank=None):
    model.tune(lora_rank)
    for parameter in model.parameters():
        if parameter.requires_grad:
            parameter.data += 0.02 * torch.randn_like(parameter)
    return Checkpoint(model.eval(), Lexicon(), {"stages": []})


@torch.no_grad()
def logits(model):
    condition = model.condition(torch.tensor([-1, 2]), torch.ones(2, model.style_dim))
    return model.target_logits(torch.tensor([[5, 6, 7], [8, 9, 0]]), condition, torch.tensor([[11, 1], [12, 1]]))


@pytest.fixture
def saved(tiny_base, tmp_path):
    save_checkpoint(changed(new_model(Base(str(tiny_base)), 4)), tmp_path)
    return tmp_path


@pytest.mark.parametrize("flan", [True, False])
@pytest.mark.parametrize("ranks", [(None,), (2,), (None, 2), (2, None), (2, 4), (2, 2)])
def test_logits_are_the_same_after_each_stage_is_saved_and_loaded(tmp_path, flan, ranks):
    model = new_model(Base(str(save_tiny_t5(tmp_path / "base", flan))), 4)
    for rank in ranks:
        before = logits(model)
        model.tune(rank)
        torch.testing.assert_close(logits(model.eval()), before, atol=1e-3, rtol=1e-4)
        save_checkpoint(changed(model, rank), tmp_path / "model")
        trained, model = logits(model), load_checkpoint(tmp_path / "model").model
        torch.testing.assert_close(logits(model), trained)
    assert len(list((tmp_path / "model").iterdir())) == 3


def test_int8_is_close_and_smaller(tiny_base, tmp_path):
    checkpoint = changed(new_model(Base(str(tiny_base)), 4))
    for name in ("exact", "int8"):
        save_checkpoint(checkpoint, tmp_path / name, int8=name == "int8")
    exact, small = (next((tmp_path / name).glob("weights-*")).stat().st_size for name in ("exact", "int8"))
    assert small < exact / 2
    torch.testing.assert_close(
        logits(load_checkpoint(tmp_path / "int8").model), logits(checkpoint.model), atol=0.1, rtol=0
    )


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_an_interrupted_save_leaves_the_previous_checkpoint(saved, monkeypatch, writes):
    checkpoint = load_checkpoint(saved)
    before, write, done = logits(checkpoint.model), checkpoints._write, []

    def failing(path, content):
        if len(done) == writes:
            raise OSError("No space left on device")
        done.append(write(path, content))

    monkeypatch.setattr(checkpoints, "_write", failing)
    with pytest.raises(OSError, match="No space"):
        save_checkpoint(changed(checkpoint.model), saved)
    torch.testing.assert_close(logits(load_checkpoint(saved).model), before)


@pytest.mark.parametrize(
    ("pattern", "content", "cause"),
    [
        ("weights-*", b"cut short", "does not match its checksum"),
        ("weights-*", None, "No such file"),
        ("lexicon-*", b"{}", "does not match its checksum"),
        (MANIFEST, b"{", "damaged"),
        (MANIFEST, b"[]", "damaged"),
        (MANIFEST, b'{"format_version": 1}', "'weights' is missing"),
        (MANIFEST, b'{"format_version": 2}', "Upgrade d2t"),
        (MANIFEST, None, "is not a d2t model"),
    ],
)
def test_damage_is_named(saved, pattern, content, cause):
    path = next(saved.glob(pattern))
    path.write_bytes(content) if content else path.unlink()
    with pytest.raises(UserError, match=cause):
        load_checkpoint(saved)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="There is no model at"):
        load_checkpoint(str(tmp_path / "nowhere"))


def test_no_network_on_first_run_is_named(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(UserError, match="network connection"):
        new_model(Base("google/flan-t5-small", "0" * 40), 4)


def test_the_bundled_model_is_small_and_pins_its_base():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 50_000_000
    assert len(json.loads((BUNDLED / MANIFEST).read_text())["base_revision"]) == 40
