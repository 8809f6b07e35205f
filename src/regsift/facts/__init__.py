"""Facts from fund reports and enforcement releases."""
