"""A module or package a format, which recognises, reads and, where it can, writes it."""
