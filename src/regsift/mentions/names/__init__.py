"""Names of organisations and people: finding them, and telling when two are the same."""
