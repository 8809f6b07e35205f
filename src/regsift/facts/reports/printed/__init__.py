"""A report as printed lines with figures in columns, whatever its format."""
