"""CoNLL-U with the arcs of frames in DEPS."""
