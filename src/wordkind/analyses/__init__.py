"""A package an analysis of cues, each with its settings, its `run` and its result."""
