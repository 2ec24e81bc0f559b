"""From paths to batches of sentences with UD v2 labels."""
