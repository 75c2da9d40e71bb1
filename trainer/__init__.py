"""Training: recipes, corpora, the phrasebook and the one loop."""
