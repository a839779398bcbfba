"""Scores of classes against gold tags, and the levels that chance reaches."""
