"""The masked deck and its proofs. Knows no game."""
