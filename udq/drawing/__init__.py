"""One drawing of a sentence, for the explorer, the report and notebooks."""
