"""Dates and amounts of money."""
