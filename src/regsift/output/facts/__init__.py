"""Facts as JSON, sheets and terminal tables."""
