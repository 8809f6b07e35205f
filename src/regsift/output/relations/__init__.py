"""A filing's relations as JSON, tables, a report and a graph."""
