"""Published studies, each a short recipe over the public functions."""
