"""A rule book drafted from the rules found in a prospectus."""
