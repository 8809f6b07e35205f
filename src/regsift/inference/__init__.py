"""Loading and running a saved model."""
