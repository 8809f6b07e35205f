"""Vectors, networks, cross-validation and export. Needs the `train` extra."""
