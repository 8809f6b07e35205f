"""The four-eye workflow, its store and its web pages."""
