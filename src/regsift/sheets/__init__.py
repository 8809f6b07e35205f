"""Rows from a CSV or XLSX file, as people save them."""
