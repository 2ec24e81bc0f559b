"""The labelers that can take the place of the embedded model for the roles of nouns."""
