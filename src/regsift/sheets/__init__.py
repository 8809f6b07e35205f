"""Rows from a CSV file or a workbook, as people save them."""

from regsift.sheets.cells import Cell, Grid, Row, is_missing, label_key, tidy
from regsift.sheets.grids import grids_from_bytes, read_grids
from regsift.sheets.tables import Table, find_table, read_table

__all__ = [
    "Cell",
    "Grid",
    "Row",
    "Table",
    "find_table",
    "grids_from_bytes",
    "is_missing",
    "label_key",
    "read_grids",
    "read_table",
    "tidy",
]
