"""Respondents, violations, periods and sanctions from enforcement releases."""
