"""People, providers, valuations and holdings from fund reports."""
