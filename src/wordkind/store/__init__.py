"""Output folders, the stored model, and the formats that other programs read."""
