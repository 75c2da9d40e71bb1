"""T5's decoder, one position at a time, over a key-value cache.

Shapes: B inputs, K hypotheses for each, H heads of size D, S source and T target positions.
"""

from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import rms_norm

from d2t.model.network import Model


@dataclass(frozen=True, slots=True)
class _Layer:
    """One block's weights, with the projections that share an input fused."""

    norms: tuple[Tensor, ...]
    self_qkv: Tensor
    self_out: Tensor
    cross_q: Tensor
    cross_kv: Tensor
    cross_out: Tensor
    expand: Tensor
    contract: Tensor


@dataclass(slots=True)
class Cache:
    """What a batch's decoding has computed so far. An input's hypotheses share its source keys and values."""

    source: list[Tensor]  # for each layer [2, B, H, S, D]
    source_bias: Tensor  # [B, 1, 1, S]
    target: list[Tensor]  # for each layer [2, B*K, H, T, D]
    position_bias: Tensor  # [H, 1, limit]: the last position's bias towards each one before it

    def keep(self, hypotheses: Tensor, inputs: Tensor | None) -> None:
        """Reorder the hypotheses and, where some inputs have finished, keep only these."""
        self.target = [pair.index_select(1, hypotheses) for pair in self.target]
        if inputs is not None:
            self.source = [pair.index_select(1, inputs) for pair in self.source]
            self.source_bias = self.source_bias[inputs]


class Stepper:
    """A snapshot of a model's decoder weights, adapter included. Make a new one after training changes them.

    Only the products with weights run in `dtype`. The residual stream, the norms and attention stay in fp32.
    """

    @torch.no_grad()
    def __init__(self, model: Model, dtype: torch.dtype) -> None:
        self._stack, config = model.t5.decoder, model.t5.config
        self._layers = [_layer(block, dtype) for block in self._stack.block]
        self._head = model.t5.lm_head.weight.detach().to(dtype)
        self._final_norm = self._stack.final_layer_norm.weight * model.output_scale
        self._heads, self._head_size, self._epsilon = config.num_heads, config.d_kv, config.layer_norm_epsilon
        self._gated = config.is_gated_act
        self._activation = self._stack.block[0].layer[2].DenseReluDense.act

    def start(self, memory: Tensor, mask: Tensor, limit: int) -> Cache:
        """The cache for [B, S, width] encodings, before any of at most `limit` tokens is written."""
        shape = (*mask.shape, 2, self._heads, self._head_size)
        source = [_linear(memory, layer.cross_kv).view(shape).permute(2, 0, 3, 1, 4) for layer in self._layers]
        source_bias = torch.zeros_like(mask, dtype=memory.dtype).masked_fill(~mask, -torch.inf)[:, None, None]
        attention = self._stack.block[0].layer[0].SelfAttention
        position_bias = attention.compute_bias(limit, limit)[0, :, -1:]
        return Cache([pair.contiguous() for pair in source], source_bias, [], position_bias)

    def step(self, tokens: Tensor, cache: Cache) -> Tensor:
        """Read [B, K] tokens and return the next ones' log probabilities, [B, K, vocabulary]."""
        (inputs, width), heads, size = tokens.shape, self._heads, self._head_size
        x = self._stack.embed_tokens(tokens.flatten())  # [B*K, width]
        earlier, cache.target = cache.target, []
        for index, layer in enumerate(self._layers):
            qkv = _linear(self._norm(x, layer.norms[0]), layer.self_qkv).view(-1, 3, heads, 1, size).transpose(0, 1)
            pair = torch.cat([earlier[index], qkv[1:]], dim=3) if earlier else qkv[1:]
            cache.target.append(pair)
            mixed = _attend(qkv[0], pair, cache.position_bias[..., -pair.shape[3] :])
            x = x + _linear(mixed.flatten(1), layer.self_out)

            query = _linear(self._norm(x, layer.norms[1]), layer.cross_q).view(inputs, width, heads, size)
            mixed = _attend(query.transpose(1, 2), cache.source[index], cache.source_bias)  # [B, H, K, D]
            x = x + _linear(mixed.transpose(1, 2).reshape(len(x), -1), layer.cross_out)

            inner = _linear(self._norm(x, layer.norms[2]), layer.expand)
            if self._gated:
                gate, inner = inner.chunk(2, dim=-1)
                x = x + _linear(self._activation(gate) * inner, layer.contract)
            else:
                x = x + _linear(self._activation(inner), layer.contract)
        logits = _linear(self._norm(x, self._final_norm), self._head)
        return logits.log_softmax(-1).view(inputs, width, -1)

    def _norm(self, x: Tensor, weight: Tensor) -> Tensor:
        return rms_norm(x, weight.shape, weight, self._epsilon)


def _attend(query: Tensor, pair: Tensor, bias: Tensor) -> Tensor:
    # For a single query position this beats scaled_dot_product_attention on a CPU. T5 does not scale the scores.
    return (query @ pair[0].mT + bias).softmax(-1) @ pair[1]


def _linear(x: Tensor, weight: Tensor) -> Tensor:
    return torch.nn.functional.linear(x.to(weight.dtype), weight).float()


def _layer(block: Any, dtype: torch.dtype) -> _Layer:
    def weights(*parts: Any) -> Tensor:
        merged = [p.weight + p.get_delta_weight("default") if hasattr(p, "base_layer") else p.weight for p in parts]
        return torch.cat(merged).to(dtype)

    own, cross, dense = block.layer[0].SelfAttention, block.layer[1].EncDecAttention, block.layer[2].DenseReluDense
    return _Layer(
        norms=tuple(part.layer_norm.weight.detach() for part in block.layer),
        self_qkv=weights(own.q, own.k, own.v),
        self_out=weights(own.o),
        cross_q=weights(cross.q),
        cross_kv=weights(cross.k, cross.v),
        cross_out=weights(cross.o),
        expand=weights(dense.wi) if hasattr(dense, "wi") else weights(dense.wi_0, dense.wi_1),
        contract=weights(dense.wo),
    )
