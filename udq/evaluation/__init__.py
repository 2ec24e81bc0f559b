"""Scores frames against a gold file."""
