"""Rebuilds the word tables and the nominal labeler in udq/data."""
