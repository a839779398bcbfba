"""From files to a corpus: sources → documents → passages → blocks → Corpus."""
