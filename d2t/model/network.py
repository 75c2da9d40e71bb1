"""A T5 conditioned on a style or a format vector, after Duong et al. 2023, section 5."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor, nn

from d2t.facts import NOTATIONS
from d2t.model.vocabulary import PAD, Vocabulary

_PROJECTIONS = ["q", "k", "v", "o", "wi", "wi_0", "wi_1", "wo"]


@dataclass(frozen=True, slots=True)
class Base:
    """The T5 checkpoint that a model builds on: a Hub id with its commit, or a folder."""

    name: str
    revision: str | None = None


class Model(nn.Module):
    """The encoder's output at position 0 is replaced by the condition, which the decoder sees by cross-attention."""

    def __init__(self, t5: Any, vocabulary: Vocabulary, base: Base, style_dim: int) -> None:
        super().__init__()
        width = t5.config.d_model
        self.t5, self.vocabulary, self.base, self.style_dim = t5, vocabulary, base, style_dim
        self.lora_rank: int | None = None
        _fuse(t5)
        self.style = nn.Linear(style_dim, width)
        self.formats = nn.Embedding(len(NOTATIONS), width)
        self.style_mean = nn.Linear(width, style_dim)
        self.style_log_variance = nn.Linear(width, style_dim)
        # Conditions start at the size of T5's own encodings, which are about a sixth of a unit.
        nn.init.normal_(self.formats.weight, std=0.15)
        nn.init.normal_(self.style.weight, std=0.15 / style_dim**0.5)

    @property
    def device(self) -> torch.device:
        return self.style.weight.device

    @property
    def output_scale(self) -> float:
        """The first T5 models scale the decoder's output before their tied head; flan-t5 does not."""
        return float(self.t5.config.d_model**-0.5) if self.t5.config.scale_decoder_outputs else 1.0

    def encode(self, ids: Tensor) -> Tensor:
        """[batch, length] ids to [batch, length, width] encodings."""
        encodings: Tensor = self.t5.encoder(input_ids=ids, attention_mask=ids != PAD).last_hidden_state
        return encodings

    def memory(self, ids: Tensor, condition: Tensor) -> Tensor:
        """What the decoder attends to: the content of equation 14, with [batch, width] conditions in the slot."""
        content = self.encode(ids)
        return torch.cat([condition[:, None].to(content.dtype), content[:, 1:]], dim=1)

    def posterior(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """The mean and log variance of q(s|x), equation 12, each [batch, style_dim]."""
        slot = self.encode(ids)[:, 0]
        return self.style_mean(slot).float(), self.style_log_variance(slot).float()

    def condition(self, formats: Tensor, styles: Tensor | None = None) -> Tensor:
        """A format's vector where `formats` indexes NOTATIONS; where it is -1, the style's, by default of s = 0."""
        if styles is None:
            styles = torch.zeros(len(formats), self.style_dim, device=self.device)
        return torch.where(formats[:, None] < 0, self.style(styles), self.formats(formats.clamp(min=0)))

    def target_logits(self, ids: Tensor, condition: Tensor, targets: Tensor, words: Tensor | None = None) -> Tensor:
        """Teacher-forced logits at the targets' unpadded positions, [tokens, words], by default for all words."""
        hidden = self.t5.decoder(
            input_ids=nn.functional.pad(targets[:, :-1], (1, 0), value=PAD),
            encoder_hidden_states=self.memory(ids, condition),
            encoder_attention_mask=ids != PAD,
            use_cache=False,
        ).last_hidden_state
        head = self.t5.lm_head.weight
        return nn.functional.linear(hidden[targets != PAD] * self.output_scale, head if words is None else head[words])

    def tune(self, lora_rank: int | None) -> None:
        """Choose what trains: an adapter of this rank, or with None all of T5 but its embeddings and head.

        An adapter of another rank is merged into the weights first, so nothing learned is lost.
        """
        if self.lora_rank not in (None, lora_rank):
            self._merge_adapter()
        if lora_rank and not self.lora_rank:
            from peft import LoraConfig, inject_adapter_in_model  # slow to import, and only adapters need it

            config = LoraConfig(r=lora_rank, lora_alpha=2 * lora_rank, target_modules=_PROJECTIONS)
            inject_adapter_in_model(config, self.t5)
        self.lora_rank = lora_rank
        for name, parameter in self.t5.named_parameters():
            frozen = any(part in name for part in ("shared", "embed_tokens", "lm_head"))
            parameter.requires_grad = "lora_" in name if lora_rank else not frozen

    def _merge_adapter(self) -> None:
        for name, layer in list(self.t5.named_modules()):
            if hasattr(layer, "base_layer"):
                layer.merge()
                self.t5.set_submodule(name, layer.base_layer)
        del self.t5.peft_config
        self.lora_rank = None


def _fuse(t5: Any) -> None:
    """Use torch's single kernels for the norm and the GELU, which transformers spells out in several steps each."""
    for name, module in list(t5.named_modules()):
        if name.endswith("layer_norm"):
            norm = nn.RMSNorm(t5.config.d_model, t5.config.layer_norm_epsilon)
            norm.weight = module.weight
            t5.set_submodule(name, norm)
        elif name.endswith("DenseReluDense") and t5.config.dense_act_fn == "gelu_new":
            module.act = nn.GELU("tanh")


def padded(rows: Sequence[Sequence[int]]) -> Tensor:
    """Rows of ids as one [batch, longest] tensor."""
    longest = max(map(len, rows), default=0)
    return torch.tensor([[*row, *[PAD] * (longest - len(row))] for row in rows], dtype=torch.long)
