"""Gather what a model's report shows."""
