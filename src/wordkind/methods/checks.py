"""What no method can learn from."""

from wordkind.errors import WordkindError, counted, option

MIN_TOKENS = 50


def require_tokens(tokens: int, unit: str) -> None:
    """Refuse a corpus that is too small."""
    if tokens < MIN_TOKENS:
        raise WordkindError(
            f"The corpus is too small: {counted(tokens, unit)}. Classes come from "
            f"repeated contexts, so give at least {MIN_TOKENS}, and if you can several thousand."
        )


def require_neighbours(found: bool, unit: str) -> None:
    """Refuse a corpus in which no word has a context."""
    if not found:
        raise WordkindError(
            f"No {unit} has a neighbour: the utterances are too short for the context. "
            "A word list cannot be clustered; give running text, a sentence or more on a line."
        )


def require_types(types: int, classes: int, unit: str) -> None:
    """Refuse more classes than there are words to fill them."""
    if types < classes:
        raise WordkindError(
            f"The corpus is too small for {classes:,} classes: it has "
            f"{counted(types, 'distinct ' + unit)} to cluster. Give more text, ask for fewer "
            f"{option('classes')}, or lower {option('min_count')}."
        )
