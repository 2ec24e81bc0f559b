"""Frames, names and referents: what udq adds to the tree."""
