"""OpenIE tuples, by the rules in patterns/triples/."""
