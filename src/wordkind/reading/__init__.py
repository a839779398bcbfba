"""From files to a corpus: documents → passages → blocks → Corpus."""
