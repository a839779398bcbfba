"""The contexts of tokens, and their counts. Every analysis gets its contexts from here."""
