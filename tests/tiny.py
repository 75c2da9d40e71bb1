"""Tiny seeded T5s with the real tokenizer, for tests that pin the search or train for a few seconds."""

import json

import torch
from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration


def save_tiny_t5(folder, flan):
    """A flan-t5 has a gated feed-forward and its own head; a first T5 has ReLU and a tied, scaled head."""
    torch.manual_seed(0)
    kind = {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False} if flan else {}
    shape = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
    t5 = T5ForConditionalGeneration(T5Config(vocab_size=32128, decoder_start_token_id=0, **shape, **kind))
    if flan:
        t5.lm_head.weight = torch.nn.Parameter(torch.randn_like(t5.lm_head.weight))
    t5.save_pretrained(folder)
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"tie_word_embeddings": not flan}))
    AutoTokenizer.from_pretrained("google/flan-t5-small").save_pretrained(folder)
    return folder
