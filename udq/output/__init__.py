"""Results in each format."""
