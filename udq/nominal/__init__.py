"""The frames of nouns: which nouns are events, of which verb, and with which arguments."""
