"""The result of a check, in each format."""
