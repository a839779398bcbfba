"""The corpus: word ids, utterances, named layers, and where each token came from."""
