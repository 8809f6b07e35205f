"""Fetching filings from EDGAR."""
