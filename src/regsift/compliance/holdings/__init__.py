"""What a fund holds, read from providers' files, templates and filings."""
