"""CHAT transcripts."""
