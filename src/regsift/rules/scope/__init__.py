"""Whose rule it is: the funds of a document, and the parts of it that are about each."""
