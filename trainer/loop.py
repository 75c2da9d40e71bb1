"""The one training loop."""

import math
import os
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, set_seed
from torch.utils.data import DataLoader

from d2t.errors import UserError
from d2t.learning.batch import Batch
from d2t.learning.supervised import Supervised
from d2t.model.base import new_model
from d2t.model.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from d2t.model.folder import BUNDLED
from d2t.model.hardware import has_bf16
from d2t.model.network import Base, Model
from d2t.wording.lexicon import Lexicon
from trainer.lexicon import derive_lexicon
from trainer.progress import Progress, say
from trainer.recipe import Recipe
from trainer.sources import Source, load_sources
from trainer.stream import Stream, by_length, mixing_shares

_DEV_EXAMPLES = 128  # for each task of each source


def train(recipe: Recipe, corpora: Path, out: Path) -> Checkpoint:
    """Train as the recipe says, saving to `out` as it goes and at the end."""
    unused = DistributedDataParallelKwargs(find_unused_parameters=True)  # a batch may have no styled text
    accelerator = Accelerator(mixed_precision="bf16" if has_bf16() else "no", kwargs_handlers=[unused])
    tell = say if accelerator.is_main_process else lambda line: None
    set_seed(recipe.seed)
    sources, dev_sources = load_sources(recipe, corpora)
    for source, share in zip(sources, mixing_shares(sources, recipe.temperature), strict=True):
        tell(f"{source.name}, {share:.0%} of examples: {source.report}")
    start = _starting_point(recipe)
    lexicon = start.lexicon.updated(derive_lexicon(pair for source in sources for pair in source.faithful()))
    model, dev = start.model, _dev_batches(dev_sources, start.model, lexicon, recipe)

    trained = [parameter for parameter in model.to(accelerator.device).parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(
        trained, recipe.learning_rate, (0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
    )
    objective, optimizer = accelerator.prepare(Supervised(model, recipe.mmd_weight, recipe.scored_words), optimizer)
    # On a CPU, a worker would only take a core from the model.
    workers = 0 if accelerator.device.type == "cpu" else max(1, (os.cpu_count() or 1) // accelerator.num_processes - 2)
    stream = Stream(sources, model.vocabulary, lexicon, recipe, accelerator.process_index)
    batches = iter(DataLoader(stream, batch_size=None, num_workers=workers, pin_memory=workers > 0))
    count = sum(parameter.numel() for parameter in trained)
    tell(f"Training {count:,} parameters on {accelerator.device}, with mixed precision: {accelerator.mixed_precision}.")

    batch = next(batches).to(accelerator.device)  # before the clock starts, since workers take a while to fill
    progress, saved, share = Progress(recipe), 0.0, 0.0
    while True:
        objective.train()
        for group in optimizer.param_groups:
            group["lr"] = recipe.learning_rate * _schedule(share, progress.steps, recipe)
        loss = torch.stack(list(objective(batch).values())).sum()
        accelerator.backward(loss)
        accelerator.clip_grad_norm_(trained, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        examples, batch = len(batch.prompts), next(batches).to(accelerator.device)
        if not math.isfinite(value := loss.item()):
            raise UserError(f"The loss is {value} at step {progress.steps + 1}. Try a lower learning_rate.")
        if line := progress.step(examples * accelerator.num_processes, value):
            tell(line)
        # Processes' clocks differ, and all must stop at the same step.
        share = accelerator.gather(torch.tensor([progress.share], device=accelerator.device)).max().item()
        if share >= 1 or progress.minutes - saved >= recipe.checkpoint_minutes:
            with accelerator.autocast():
                losses = _dev_losses(model, dev)
            checkpoint = replace(start, lexicon=lexicon, training=_account(start, recipe, progress, losses))
            if accelerator.is_main_process:
                save_checkpoint(checkpoint, out, recipe.int8)
            tell(f"Saved {out}." + "".join(f"\n  dev loss, {name}: {loss}" for name, loss in losses.items()))
            saved = progress.minutes
            if share >= 1:
                return checkpoint


def _starting_point(recipe: Recipe) -> Checkpoint:
    if recipe.base:
        start = Checkpoint(new_model(Base(recipe.base), recipe.style_dim), Lexicon(), {"stages": []})
    else:
        start = load_checkpoint(BUNDLED if recipe.start_from == "bundled" else str(recipe.start_from))
    start.model.tune(recipe.lora_rank)
    for module in start.model.t5.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = recipe.dropout
        elif isinstance(getattr(module, "dropout", None), float):  # attention keeps a bare rate
            module.dropout = recipe.dropout
    return start


def _schedule(share: float, step: int, recipe: Recipe) -> float:
    """A linear rise over the warm-up, then a linear fall to nothing."""
    rise = max(share, 1e-3 * (step + 1) * recipe.warmup) / recipe.warmup if recipe.warmup else 1.0
    return min(rise, (1 - share) / (1 - recipe.warmup), 1.0)


def _dev_batches(sources: Sequence[Source], model: Model, lexicon: Lexicon, recipe: Recipe) -> dict[str, list[Batch]]:
    batches = {}
    for source in sources:
        for task in source.tasks:
            one, rng = replace(source, tasks={task: 1.0}), random.Random(0)
            examples = [
                replace(one.example(model.vocabulary, lexicon, recipe, rng), styled=None) for _ in range(_DEV_EXAMPLES)
            ]
            batches[f"{source.name} {task}"] = by_length(examples, recipe.batch_size)
    return batches


@torch.no_grad()
def _dev_losses(model: Model, dev: dict[str, list[Batch]]) -> dict[str, float]:
    objective = Supervised(model, mmd_weight=0.0).eval()
    return {
        name: round(
            sum(objective(batch.to(model.device))["cross_entropy"].item() for batch in batches) / len(batches), 4
        )
        for name, batches in dev.items()
    }


def _account(start: Checkpoint, recipe: Recipe, progress: Progress, losses: dict[str, float]) -> dict[str, Any]:
    """Every stage that made the model. It names sources and not their paths, since a checkpoint may be shared."""
    hidden: Any = {"held_out": True, "start_from": True, "base": True, "sources": {"__all__": {"path", "dev"}}}
    stage = {
        "recipe": recipe.model_dump(mode="json", exclude=hidden),
        "device": torch.cuda.get_device_name() if start.model.device.type == "cuda" else start.model.device.type,
        "steps": progress.steps,
        "examples": progress.examples,
        "minutes": round(progress.minutes, 1),
        "dev_loss": losses,
    }
    return {"stages": [*start.training["stages"], stage]}
