"""Frequent frames (Mintz 2003)."""
