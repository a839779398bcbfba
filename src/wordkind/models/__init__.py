"""The public functions that make, keep and use a model."""
