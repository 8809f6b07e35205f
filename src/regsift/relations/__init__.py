"""Entity, role and filer triples: finding, ranking and validating them."""
