"""From a pattern to the least work that answers it."""
