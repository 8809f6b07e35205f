"""Training of the default rule detector."""
