"""Checkpoints: a folder with a manifest, the weights that differ from the base, and the checker's lexicon.

The other files are named after their contents and the manifest is replaced last, so a save that is interrupted
leaves the previous checkpoint whole, and a damaged file is noticed.
"""

import hashlib
import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from huggingface_hub import snapshot_download
from torch import Tensor

from d2t.errors import UserError
from d2t.model.base import new_model
from d2t.model.network import Base, Model
from d2t.wording.lexicon import Lexicon

FORMAT_VERSION = 1
MANIFEST = "d2t.json"
BUNDLED = Path(__file__).parent.parent / "bundled" / "model"
_FILES = {"weights": "safetensors", "lexicon": "json"}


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
    names = {role: _file_name(role, content) for role, content in contents.items()}
    manifest = {
        "format_version": FORMAT_VERSION,
        "base": model.base.name,
        "base_revision": model.base.revision,
        "style_dim": model.style_dim,
        "lora_rank": model.lora_rank,
        **names,
        "training": checkpoint.training,
    }
    folder.mkdir(parents=True, exist_ok=True)
    replaced = _listed_files(folder) - set(names.values())
    for role, content in contents.items():
        _write(folder / names[role], content)
    _write(folder / MANIFEST, f"{json.dumps(manifest, indent=2)}\n".encode())
    for name in replaced:
        (folder / name).unlink(missing_ok=True)


def load_checkpoint(source: str | Path) -> Checkpoint:
    """Read a checkpoint from a folder or a Hub id."""
    folder = _locate(source)
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format_version"] > FORMAT_VERSION:
            raise UserError(
                f"The model at {source} has format version {manifest['format_version']}, "
                f"and this d2t reads up to {FORMAT_VERSION}. Upgrade d2t."
            )
        contents = {role: (folder / Path(manifest[role]).name).read_bytes() for role in _FILES}
        for role, content in contents.items():
            if _file_name(role, content) != manifest[role]:
                raise ValueError(f"{manifest[role]} does not match its checksum")
        model = new_model(Base(manifest["base"], manifest["base_revision"]), manifest["style_dim"])
        model.tune(manifest["lora_rank"])
        _apply(model, safetensors.torch.load(contents["weights"]))
        return Checkpoint(model.eval(), Lexicon.from_json(json.loads(contents["lexicon"])), manifest["training"])
    except (OSError, ValueError, KeyError, TypeError, RuntimeError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise UserError(f"The model at {source} is damaged: {cause}. Fetch or train it again.") from error


def _locate(source: str | Path) -> Path:
    folder = Path(source)
    if not folder.exists():
        if isinstance(source, Path) or source.count("/") != 1 or source.startswith(("/", ".", "~")):
            raise UserError(f"There is no model at {source}: give a checkpoint's folder, or a Hub id like user/name.")
        try:
            folder = Path(snapshot_download(source, allow_patterns=[MANIFEST, "weights-*", "lexicon-*"]))
        except (OSError, ValueError) as error:
            raise UserError(
                f"There is no folder {source}, and no such model could be fetched from the Hub. "
                f"({str(error).splitlines()[0]})"
            ) from error
    if not (folder / MANIFEST).is_file():
        raise UserError(f"{source} is not a d2t model: it has no {MANIFEST}.")
    return folder


def _file_name(role: str, content: bytes) -> str:
    return f"{role}-{hashlib.sha256(content).hexdigest()[:12]}.{_FILES[role]}"


def _listed_files(folder: Path) -> set[str]:
    return {path.name for role, suffix in _FILES.items() for path in folder.glob(f"{role}-{'[0-9a-f]' * 12}.{suffix}")}


def _write(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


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
