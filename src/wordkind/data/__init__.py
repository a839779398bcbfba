"""Frozen types that every other package shares. Nothing here reads, learns or draws."""
