"""The embedded labeler: which nouns are events, of which verb, and with which arguments."""
