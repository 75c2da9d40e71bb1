"""The supervised objective, for both directions at once."""

import torch
from torch import Tensor, nn

from d2t.learning.batch import Batch
from d2t.learning.style import mmd, sample_style
from d2t.model.network import Model
from d2t.model.vocabulary import PAD


class Supervised(nn.Module):
    """Cross-entropy for each target token, plus the MMD that holds the posterior's styles to the prior."""

    def __init__(self, model: Model, mmd_weight: float) -> None:
        super().__init__()
        self.model, self.mmd_weight = model, mmd_weight

    def forward(self, batch: Batch) -> dict[str, Tensor]:
        """The weighted terms, whose sum is the loss."""
        model, losses = self.model, {}
        styles = torch.zeros(len(batch.prompts), model.style_dim, device=model.device)
        if len(batch.styled):
            drawn = sample_style(*model.posterior(batch.styled))
            styles = styles.index_copy(0, batch.styled_rows, drawn)
            losses["mmd"] = self.mmd_weight * mmd(drawn)
        logits = model.target_logits(batch.prompts, model.condition(batch.formats, styles), batch.targets)
        losses["cross_entropy"] = nn.functional.cross_entropy(logits.float(), batch.targets[batch.targets != PAD])
        return losses
