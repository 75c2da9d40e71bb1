"""The one batched decoder: greedy, beam with n best, and sampling, each under optional constraints."""

import math
import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import torch
from torch import Tensor

from d2t.facts import NOTATIONS, Notation
from d2t.model.network import Model, padded
from d2t.model.steps import Stepper
from d2t.model.vocabulary import END, PAD

_HYPOTHESES_PER_BATCH = 192


class Constraint(Protocol):
    """An immutable state of a grammar."""

    def allowed(self) -> tuple[Collection[int], bool]:
        """The tokens that may come next, and whether any ordinary word may too."""

    def advance(self, token: int) -> "Constraint | None":
        """The state after an allowed token, or None to drop the hypothesis after all."""


@dataclass(frozen=True, slots=True)
class Search:
    """How to decode: `width` beams (1 is greedy) or, with a temperature, that many samples from the top k."""

    width: int = 1
    temperature: float = 0.0
    top_k: int = 50
    length_penalty: float = 1.0
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Request:
    """A prompt, the most tokens to write, and a format for data or a style for text (by default s = 0)."""

    prompt: Sequence[int]
    limit: int
    format: Notation | None = None
    style: Sequence[float] | None = None
    constraint: Constraint | None = None


@dataclass(frozen=True, slots=True)
class Hypothesis:
    """Tokens and their log probability, over length to the search's penalty once finished.

    The tokens end with END unless the limit cut them short. `state` is where the constraint got to.
    """

    tokens: tuple[int, ...]
    score: float
    state: Constraint | None = None


_DEAD = Hypothesis((PAD,), -math.inf)


@dataclass(slots=True)
class _Progress:
    """One request's hypotheses."""

    limit: int
    rng: random.Random
    running: list[Hypothesis]
    finished: list[Hypothesis] = field(default_factory=list)


class Decoder:
    """Decodes with the weights that the model had when this was made, in fp32 or, several times as fast, in bf16."""

    def __init__(self, model: Model, bf16: bool = False) -> None:
        self.model, self.vocabulary, self._bf16 = model, model.vocabulary, bf16
        self._stepper = Stepper(model, torch.bfloat16 if bf16 else torch.float32)

    @torch.inference_mode()
    def decode(self, requests: Sequence[Request], search: Search) -> list[list[Hypothesis]]:
        """Each request's hypotheses, best first. Requests are batched by length."""
        order = sorted(range(len(requests)), key=lambda i: len(requests[i].prompt))
        size = max(1, min(64, _HYPOTHESES_PER_BATCH // search.width))
        results: dict[int, list[Hypothesis]] = {}
        for start in range(0, len(order), size):
            batch = order[start : start + size]
            results.update(zip(batch, self._decode_batch([requests[i] for i in batch], search), strict=True))
        return [results[i] for i in range(len(requests))]

    def _decode_batch(self, requests: list[Request], search: Search) -> list[list[Hypothesis]]:
        model, device = self.model, self.model.device
        ids = padded([r.prompt for r in requests]).to(device)
        formats = torch.tensor([NOTATIONS.index(r.format) if r.format else -1 for r in requests], device=device)
        styles = torch.tensor([r.style or [0.0] * model.style_dim for r in requests], device=device)
        with torch.autocast(device.type, torch.bfloat16, enabled=self._bf16):
            memory = model.memory(ids, model.condition(formats, styles)).float()
        cache = self._stepper.start(memory, ids != PAD, max(r.limit for r in requests))
        # Each request draws its own random numbers, so its samples do not depend on what shares its batch.
        everyone = [
            _Progress(r.limit, random.Random(hash((search.seed, *r.prompt))), [Hypothesis((), 0.0, r.constraint)])
            for r in requests
        ]
        active, tokens = everyone, torch.full((len(requests), 1), PAD, device=device)
        while True:
            scores = self._constrain(self._stepper.step(tokens, cache), active)
            choose = _sample if search.temperature else _best
            parents = [
                _extend(p, choices, search) for p, choices in zip(active, choose(scores, active, search), strict=True)
            ]
            alive = [i for i, progress in enumerate(active) if progress.running]
            if not alive:
                return [progress.finished for progress in everyone]
            rows = [i * tokens.shape[1] + parent for i in alive for parent in parents[i]]
            if rows != list(range(tokens.numel())):
                inputs = torch.tensor(alive, device=device) if len(alive) < len(active) else None
                cache.keep(torch.tensor(rows, device=device), inputs)
            active = [active[i] for i in alive]
            tokens = torch.tensor([[h.tokens[-1] for h in p.running] for p in active], device=device)

    def _constrain(self, scores: Tensor, active: list[_Progress]) -> Tensor:
        """Rule out what a grammar forbids. The rest is not renormalised, so an unlikely forced token costs dear."""
        states = [h.state for progress in active for h in progress.running]
        if not any(states):
            return scores
        flat, words = scores.flatten(0, 1), self.vocabulary.words
        allowed = {row: state.allowed() for row, state in enumerate(states) if state}
        rows = torch.tensor([row for row, (tokens, _) in allowed.items() for _ in tokens], dtype=torch.long)
        columns = torch.tensor([token for tokens, _ in allowed.values() for token in tokens], dtype=torch.long)
        kept = flat[rows, columns]
        flat[list(allowed), : words.start] = flat[list(allowed), words.stop :] = -math.inf
        flat[[row for row, (_, any_word) in allowed.items() if not any_word]] = -math.inf
        flat[rows, columns] = kept
        return scores


_Choice = tuple[int, int, float]  # the hypothesis extended, its next token, and their log probability


def _best(scores: Tensor, active: list[_Progress], search: Search) -> list[list[_Choice]]:
    """The best extensions: twice the width, so that enough go on even if every beam also ends here."""
    count = 2 * search.width if search.width > 1 else 1
    top, tokens = scores.topk(count)  # [B, K, count]
    so_far = top.new_tensor([[h.score for h in progress.running] for progress in active])
    totals, places = (top + so_far[..., None]).flatten(1).topk(count)
    columns = ((places // count).tolist(), tokens.flatten(1).gather(1, places).tolist(), totals.tolist())
    return [list(zip(*row, strict=True)) for row in zip(*columns, strict=True)]


def _sample(scores: Tensor, active: list[_Progress], search: Search) -> list[list[_Choice]]:
    top, tokens = scores.expand(-1, search.width, -1).topk(search.top_k)  # [B, K, top_k]
    cumulative = (top / search.temperature).softmax(-1).cumsum(-1)
    draws = top.new_tensor([[progress.rng.random() for _ in range(search.width)] for progress in active])
    picks = (cumulative < draws[..., None] * cumulative[..., -1:]).sum(-1, keepdim=True)
    chosen, gained = tokens.gather(2, picks)[..., 0].tolist(), top.gather(2, picks)[..., 0].tolist()
    parents = [k % scores.shape[1] for k in range(search.width)]  # all samples start from the one empty hypothesis
    return [
        [(parent, chosen[i][k], progress.running[parent].score + gained[i][k]) for k, parent in enumerate(parents)]
        for i, progress in enumerate(active)
    ]


def _extend(progress: _Progress, choices: list[_Choice], search: Search) -> list[int]:
    """Apply one step's choices, and return the parent of each hypothesis that goes on. None go on once it is done."""
    running: list[Hypothesis] = []
    parents, length = [], 0
    for rank, (parent, token, score) in enumerate(choices):
        if len(running) == search.width or not score > -math.inf:
            continue
        before = progress.running[parent]
        tokens, length = (*before.tokens, token), len(before.tokens) + 1
        state = before.state.advance(token) if before.state else None
        if before.state and not state:
            continue
        if token != END and length < progress.limit:
            running.append(Hypothesis(tokens, score, state))
            parents.append(parent)
        elif rank < search.width:
            progress.finished.append(Hypothesis(tokens, score / length**search.length_penalty, state))
    progress.finished = sorted(progress.finished, key=lambda h: -h.score)[: search.width]
    full = len(progress.finished) == search.width
    if not running or (full and running[0].score / length**search.length_penalty <= progress.finished[-1].score):
        progress.running = []
        return []
    spare = search.width - len(running)
    progress.running = running + [_DEAD] * spare
    return parents + [0] * spare
