"""Threads, Dask, memory checks and compiled kernels. Nothing here knows about language."""
