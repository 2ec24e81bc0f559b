"""English verbs, their spellings, and the nouns that stand for them."""
