"""The decoder against transformers' `generate`, token for token, in fp32."""

import pytest
import torch
from transformers.modeling_outputs import BaseModelOutput

from d2t.model.base import new_model
from d2t.model.decoder import Decoder, Request, Search
from d2t.model.grammar import OneOf
from d2t.model.network import Base, padded
from d2t.model.vocabulary import END, PAD

TEXTS = [
    "translate English to German: The mill stands by the river.",
    "summarize: The bakery opened in 1921. It sells rye bread and closes on Mondays, when the owners go walking.",
    "Is water wet?",
    "translate English to French: Good morning",
]
LIMIT = 20


@pytest.fixture(scope="module", params=["google/flan-t5-small", "google-t5/t5-small"])
def model(request):
    torch.manual_seed(0)
    return new_model(Base(request.param), style_dim=4)


def requests(model, **options):
    return [Request([PAD + 3, *model.vocabulary.encode(text), END], LIMIT, **options) for text in TEXTS]


def generated(model, **options):
    ids = padded([request.prompt for request in requests(model)])
    with torch.no_grad():
        memory = model.memory(ids, model.condition(torch.full((len(ids),), -1)))
        rows = model.t5.generate(
            encoder_outputs=BaseModelOutput(memory), attention_mask=ids != PAD, max_new_tokens=LIMIT, **options
        )
    tokens = [row[1:] for row in rows.tolist()]
    return [tuple(row[: row.index(END) + 1] if END in row else row) for row in tokens]


def decoded(model, search):
    return [h.tokens for hypotheses in Decoder(model).decode(requests(model), search) for h in hypotheses]


def test_greedy_matches_transformers(model):
    assert decoded(model, Search()) == generated(model)


@pytest.mark.parametrize(("width", "penalty"), [(3, 1.0), (5, 0.6)])
def test_n_best_beams_match_transformers(model, width, penalty):
    expected = generated(model, num_beams=width, num_return_sequences=width, length_penalty=penalty)
    assert decoded(model, Search(width, length_penalty=penalty)) == expected


def test_bf16_is_close_to_fp32(model):
    exact, rounded = (Decoder(model, bf16).decode(requests(model), Search())[0][0] for bf16 in (False, True))
    assert rounded.tokens == exact.tokens
    assert rounded.score == pytest.approx(exact.score, abs=0.05)


def test_sampling_from_the_top_token_is_greedy(model):
    assert decoded(model, Search(temperature=1.0, top_k=1)) == generated(model)


def test_samples_follow_the_models_distribution(model):
    prompt = requests(model)[2].prompt
    ids = torch.tensor([prompt])
    with torch.no_grad():
        logits = model.target_logits(ids, model.condition(torch.tensor([-1])), torch.tensor([[END]]))[0]
    top, tokens = logits.topk(5)
    (samples,) = Decoder(model).decode([Request(prompt, 1)], Search(width=1000, temperature=1.5, top_k=5))
    shares = [sum(h.tokens == (token,) for h in samples) / 1000 for token in tokens.tolist()]
    assert shares == pytest.approx((top / 1.5).softmax(-1).tolist(), abs=0.05)


def test_samples_depend_on_the_seed_and_not_on_the_batch(model):
    decoder, search = Decoder(model), Search(width=3, temperature=1.2, seed=7)
    together = [[h.tokens for h in hypotheses] for hypotheses in decoder.decode(requests(model), search)]
    assert [h.tokens for h in decoder.decode(requests(model)[1:2], search)[0]] == together[1]
    assert decoded(model, Search(width=3, temperature=1.2, seed=8)) != [t for tokens in together for t in tokens]


@pytest.mark.parametrize("search", [Search(), Search(width=4), Search(width=4, temperature=1.0)])
def test_a_constraint_limits_every_kind_of_search(model, search):
    results = Decoder(model).decode(requests(model, constraint=OneOf((900, 901))), search)
    assert all(results)
    assert {h.tokens for hypotheses in results for h in hypotheses} <= {(900, END), (901, END)}


def test_an_adapter_is_decoded_as_transformers_runs_it():
    torch.manual_seed(0)
    model = new_model(Base("google/flan-t5-small"), style_dim=4)
    before = decoded(model, Search())
    model.tune(lora_rank=4)
    for name, parameter in model.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(parameter, std=0.05)
    assert before != decoded(model.eval(), Search()) == generated(model)
