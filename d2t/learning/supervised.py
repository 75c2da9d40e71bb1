"""The supervised objective, for both directions at once."""

import torch
from torch import Tensor, nn

from d2t.learning.batch import Batch
from d2t.learning.style import mmd, sample_style
from d2t.model.network import Model
from d2t.model.vocabulary import PAD


class Supervised(nn.Module):
    """Cross-entropy for each target token, plus the MMD that holds the posterior's styles to the prior.

    With `scored_words`, the softmax is over a shortlist: the full output layer is a quarter of a CPU's work.
    """

    def __init__(self, model: Model, mmd_weight: float, scored_words: int | None = None) -> None:
        super().__init__()
        self.model, self.mmd_weight, self.scored_words = model, mmd_weight, scored_words

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The weighted terms, whose sum is the loss."""
        model, losses = self.model, {}
        styles = torch.zeros(len(batch.prompts), model.style_dim, device=model.device)
        if len(batch.styled):
            drawn = sample_style(*model.posterior(batch.styled))
            styles = styles.index_copy(0, batch.styled_rows, drawn)
            losses["mmd"] = self.mmd_weight * mmd(drawn)
        words, labels = self._shortlist(batch), batch.targets[batch.targets != PAD]
        logits = model.target_logits(batch.prompts, model.condition(batch.formats, styles), batch.targets, words)
        labels = labels if words is None else torch.searchsorted(words, labels)
        losses["cross_entropy"] = nn.functional.cross_entropy(logits.float(), labels)
        return losses

    def _shortlist(self, batch: Batch) -> Tensor | None:
        """The most frequent words, which T5 numbers first, half as many again at random, and the batch's own."""
        if self.scored_words is None:
            return None
        device, size = self.model.device, self.model.t5.config.vocab_size
        frequent = torch.arange(min(self.scored_words, size), device=device)
        drawn = torch.randint(size, (self.scored_words // 2,), device=device)
        words: Tensor = torch.cat([frequent, drawn, batch.prompts.flatten(), batch.targets.flatten()]).unique()
        return words
