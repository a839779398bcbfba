"""A package a method of finding word classes, and the model that each returns."""
