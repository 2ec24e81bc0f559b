"""From a clause to a noun phrase."""
