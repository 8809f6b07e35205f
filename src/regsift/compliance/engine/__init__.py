"""Tests rules against a portfolio.

Every figure is an interval that holds whatever the missing data are. A rule passes or is breached only if
the whole interval lies on one side of its bound.
"""
