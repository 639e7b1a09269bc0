"""The level `expert`."""
