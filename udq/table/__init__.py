"""Batches of sentences as tables of arrays."""
