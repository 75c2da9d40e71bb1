"""Training objectives: a batch in, losses out."""
