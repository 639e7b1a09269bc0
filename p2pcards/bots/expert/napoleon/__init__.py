"""How the level `expert` plays Napoleon."""
