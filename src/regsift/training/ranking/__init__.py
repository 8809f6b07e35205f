"""Fitting and cross-validating the rankers."""
