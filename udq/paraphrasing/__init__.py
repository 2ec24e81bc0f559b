"""The methods and results of `udq paraphrase`."""
