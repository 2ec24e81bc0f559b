"""Raw text, and other libraries' parses, as CoNLL-U."""
