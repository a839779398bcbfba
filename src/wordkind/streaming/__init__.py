"""Count the adjacent words of a corpus that is never held whole."""
