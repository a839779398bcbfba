"""Tables with an utterance or a word in each row."""
