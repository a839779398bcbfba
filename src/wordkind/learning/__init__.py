"""Methods that find word classes. None of them is ever given gold tags."""
