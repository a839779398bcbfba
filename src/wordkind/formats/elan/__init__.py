"""ELAN's annotation format, EAF."""
