"""Classes of phrases, level by level: Finch and Chater's last section. See docs/phrases.md."""
