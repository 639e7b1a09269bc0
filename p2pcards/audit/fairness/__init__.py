"""Statistics of shuffles, and of a player's own hands."""
