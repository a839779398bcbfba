"""Toolbox and Shoebox texts."""
