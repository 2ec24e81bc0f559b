"""Batches with their frames, stored once and searched in place of the text."""
