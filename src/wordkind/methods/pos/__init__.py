"""Parts of speech from contexts and spelling: the default method. docs/pos.md explains it."""
