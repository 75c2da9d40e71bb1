"""Fetching the T5 that a model builds on."""

from pathlib import Path
from typing import Any

import torch
from huggingface_hub import hf_hub_download
from safetensors import SafetensorError
from transformers import AutoConfig, AutoTokenizer, T5ForConditionalGeneration
from transformers.utils import logging

from d2t.errors import UserError
from d2t.model.network import Base, Model
from d2t.model.vocabulary import Vocabulary


def new_model(base: Base, style_dim: int) -> Model:
    """A model with the base's weights and untrained style and format vectors."""
    try:
        try:
            t5, tokenizer, revision = _fetch(base, offline=True)
        except OSError:
            t5, tokenizer, revision = _fetch(base, offline=False)
    except OSError as error:
        raise UserError(
            f"Could not load the base model {base.name}. It is downloaded from huggingface.co on first use, "
            f"so check the name and the network connection. ({str(error).splitlines()[0]})"
        ) from error
    except (SafetensorError, ValueError) as error:
        raise UserError(f"The base model {base.name} is damaged or is not a model: {error}") from error
    name = str(Path(base.name).resolve()) if Path(base.name).is_dir() else base.name
    return Model(t5, Vocabulary(tokenizer.backend_tokenizer), Base(name, revision), style_dim).eval()


def _fetch(base: Base, offline: bool) -> tuple[Any, Any, str | None]:
    # transformers warns, wrongly for flan-t5, that the head should be tied to the embeddings.
    logging.set_verbosity_error()
    if offline:
        logging.disable_progress_bar()
    else:
        logging.enable_progress_bar()
    where: dict[str, Any] = {"revision": base.revision or "main", "local_files_only": offline}
    config = AutoConfig.from_pretrained(base.name, **where)
    if config.model_type != "t5":
        raise UserError(f"{base.name} is a {config.model_type} model; the base must be a T5 or flan-t5.")
    t5 = T5ForConditionalGeneration.from_pretrained(base.name, dtype=torch.float32, **where)
    tokenizer = AutoTokenizer.from_pretrained(base.name, **where)
    if len(tokenizer) < config.vocab_size // 2:  # with its files missing, transformers makes an empty one
        raise OSError(f"{base.name} has no tokenizer files")
    if Path(base.name).is_dir():
        return t5, tokenizer, None
    # The Hub's cache names each snapshot's folder after its commit.
    return t5, tokenizer, Path(hf_hub_download(base.name, "config.json", **where)).parent.name
