"""Checkpoints: the weights that differ from the base, the checker's lexicon, and how the model was trained."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from torch import Tensor

from d2t.model.base import new_model
from d2t.model.folder import open_folder, write_folder
from d2t.model.network import Base, Model
from d2t.wording.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A model, the lexicon of its training texts, and the trainer's account of how it was made."""

    model: Model
    lexicon: Lexicon
    training: dict[str, Any]


def save_checkpoint(checkpoint: Checkpoint, folder: Path, int8: bool = False) -> None:
    """Write a checkpoint. With `int8`, changed matrices take a quarter of the room and are rounded."""
    model = checkpoint.model
    contents = {
        "weights": safetensors.torch.save(_changes(model, int8)),
        "lexicon": json.dumps(checkpoint.lexicon.to_json(), ensure_ascii=False).encode(),
    }
    settings = {
        "base": model.base.name,
        "base_revision": model.base.revision,
        "style_dim": model.style_dim,
        "lora_rank": model.lora_rank,
        "training": checkpoint.training,
    }
    write_folder(folder, settings, contents)


def load_checkpoint(source: str | Path) -> Checkpoint:
    """Read a checkpoint from a folder or a Hub id."""
    with open_folder(source) as (manifest, contents):
        model = new_model(Base(manifest["base"], manifest["base_revision"]), manifest["style_dim"])
        model.tune(manifest["lora_rank"])
        _apply(model, safetensors.torch.load(contents["weights"]))
        return Checkpoint(model.eval(), Lexicon.from_json(json.loads(contents["lexicon"])), manifest["training"])


def _parameters(model: Model) -> dict[str, Tensor]:
    """Parameters by the names that they have without an adapter around them."""
    return {name.replace(".base_layer", ""): parameter.data for name, parameter in model.named_parameters()}


def _changes(model: Model, int8: bool) -> dict[str, Tensor]:
    """New and changed tensors whole or, for int8, a matrix's difference from the base with a scale for each row."""
    base = dict(new_model(model.base, model.style_dim).t5.named_parameters(prefix="t5"))
    changes = {}
    for name, parameter in _parameters(model).items():
        tensor = parameter.float().cpu()
        if name in base and torch.equal(tensor, base[name]):
            continue
        if int8 and name in base and tensor.dim() == 2:
            difference = tensor - base[name].data
            scale = difference.abs().amax(dim=1, keepdim=True).clamp(min=1e-12) / 127
            changes[f"{name}:int8"], changes[f"{name}:scale"] = (difference / scale).round().to(torch.int8), scale
        else:
            changes[name] = tensor.contiguous()
    return changes


def _apply(model: Model, changes: dict[str, Tensor]) -> None:
    parameters = _parameters(model)
    for label, tensor in changes.items():
        name, _, kind = label.partition(":")
        if kind == "int8":
            parameters[name].add_(tensor * changes[f"{name}:scale"])
        elif not kind:
            parameters[name].copy_(tensor)
