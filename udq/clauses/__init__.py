"""From a noun and its dependents to clauses: what each part can be, the joint readings, and their words."""
