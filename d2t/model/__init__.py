"""The T5 with its style and format vectors, its decoder, and its checkpoints."""
