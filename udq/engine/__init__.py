"""Compiles syntax trees to constraints, and solves those over a batch by joins."""
