"""The prior: a network, trained on other languages, that suggests universal tags."""
