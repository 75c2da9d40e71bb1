"""The style variable's sampling and its regulariser (Duong et al. 2023, section 5.2)."""

import torch
from torch import Tensor


def sample_style(mean: Tensor, log_variance: Tensor) -> Tensor:
    """A reparameterised draw from q(s|x), equation 12."""
    return mean + torch.randn_like(mean) * (log_variance / 2).exp()


def mmd(styles: Tensor) -> Tensor:
    """Maximum mean discrepancy between [n, d] styles and n draws from the prior, under exp(-|a - b|² / d²)."""

    def kernel(a: Tensor, b: Tensor) -> Tensor:
        return (-(a[:, None] - b[None]).square().sum(-1) / a.shape[1] ** 2).exp().mean()

    prior = torch.randn_like(styles)
    return kernel(styles, styles) + kernel(prior, prior) - 2 * kernel(styles, prior)
