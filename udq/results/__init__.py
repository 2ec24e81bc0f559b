"""Matches and frames as tables, Python objects and text."""
