"""Ranking triples of filer, entity and role by how much their passage matters, and validating the link."""
