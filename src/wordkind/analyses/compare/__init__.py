"""Contexts compared across children, ages and languages."""
