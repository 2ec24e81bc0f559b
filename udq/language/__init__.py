"""From the text of a pattern to a checked syntax tree."""
