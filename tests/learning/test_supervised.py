import pytest
import torch

from d2t.learning.batch import Example, collate
from d2t.learning.style import mmd
from d2t.learning.supervised import Supervised
from d2t.model.base import new_model
from d2t.model.network import Base


@pytest.fixture
def model(tiny_base):
    torch.manual_seed(0)
    return new_model(Base(str(tiny_base)), style_dim=4)


def test_the_loss_is_transformers_own_with_the_slot_replaced(model):
    batch = collate([Example([5, 6, 7, 1], [8, 9, 1]), Example([5, 6, 1], [8, 1], "mr")])
    memory = model.memory(batch.prompts, torch.stack([model.style.bias, model.formats.weight[2]]))
    labels = batch.targets.masked_fill(batch.targets == 0, -100)
    expected = model.t5(encoder_outputs=(memory,), attention_mask=batch.prompts != 0, labels=labels).loss
    torch.testing.assert_close(Supervised(model, 1.0)(batch)["cross_entropy"], expected)


def test_a_shortlist_changes_only_the_normaliser(model):
    batch = collate([Example([5, 6, 1], [20000, 31000, 1])])
    full, all_listed, short = (Supervised(model, 1.0, n)(batch)["cross_entropy"] for n in (None, 40000, 1000))
    torch.testing.assert_close(all_listed, full)
    assert 0 < short < full


def test_gradients_reach_the_style_its_posterior_and_only_the_format_in_use(model):
    batch = collate([Example([5, 6, 1], [8, 1], styled=[5, 8, 1]), Example([5, 7, 1], [9, 1], "table")])
    sum(Supervised(model, 1.0)(batch).values()).backward()
    assert all(head.weight.grad.any() for head in (model.style, model.style_mean, model.style_log_variance))
    assert model.formats.weight.grad.any(dim=1).tolist() == [False, False, False, True]


def test_mmd_is_near_zero_only_for_the_prior():
    torch.manual_seed(0)
    styles = torch.randn(400, 4)
    assert mmd(styles) < 0.01 < 0.05 < min(mmd(styles + 1), mmd(styles * 0))
