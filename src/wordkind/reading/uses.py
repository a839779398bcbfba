"""Say which tiers and columns were read."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordkind.corpus.account import Use
from wordkind.errors import WordkindError, listing, option
from wordkind.formats.conventions import is_called
from wordkind.formats.options import ROLES, ReadOptions


def describe_uses(uses: Sequence[Use], options: ReadOptions) -> Iterator[str]:
    """A note on the tiers and one on the columns. Refuse a name that no file has."""
    for keyword in ROLES:
        names: defaultdict[str, dict[str, None]] = defaultdict(dict)
        for use in uses:
            if use.option == keyword:
                names[use.role][use.name] = None
        every = {name: None for group in names.values() for name in group}
        for wish in (wish for wishes in options.roles(keyword).values() for wish in wishes):
            found = wish.isdigit() or any(is_called(name, [wish]) for name in every)
            if not found and options.insists_on(keyword):
                raise WordkindError(
                    f"{option(keyword)} names {wish}, which is missing or empty in every file. "
                    + (
                        f"Choose from {listing(every, 30)}."
                        if every
                        else f"They have no {keyword}."
                    )
                )
        unread = names.pop("", {})
        if names:
            roles = (role for role in ROLES[keyword] if role in names)
            chosen = "; ".join(f"{role} from {listing(names[role], 4)}" for role in roles)
            rest = f" Not read: {listing(unread, 6)}." if unread else ""
            yield f"{keyword.capitalize()}: {chosen}.{rest} {option(keyword)} changes the choice."
