"""Finch and Chater (1991): count contexts, correlate their ranks, cluster."""
