"""The review application's pages and JSON interface. The rules of the work lie outside this package."""
