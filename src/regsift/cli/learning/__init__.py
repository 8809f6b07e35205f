"""What `train` and `evaluate` do for each family of models. These modules load the `train` extra."""
