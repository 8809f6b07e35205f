"""A report as short lines, one under another, as on a back cover or in a signature block."""
