"""How much a reader accepts. Each is far above what real corpora hold; see docs/limits.md."""

from wordkind.errors import WordkindError

MAX_WORD = 1_000_000
MAX_TYPES = 20_000_000
MAX_HELD = 250_000_000
"""The characters of a line or a transcript that has to be read in one piece."""
MAX_ROW = 10_000_000
MAX_XML_DEPTH = 100
MAX_XML_ELEMENTS = 3_000_000
MAX_TIERS = 1000
MAX_TIER_DEPTH = 50
MAX_PACKING = 6
MAX_EXPANSION = 200
FREE_EXPANSION = 128_000_000
"""So many bytes may come out of any archive, however small."""
MAX_WORKBOOK_BYTES = 1_000_000_000
MAX_SHEET_ROWS = 1 << 20  # Excel's own limit.
MAX_COLUMNS = 1000


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    """Refuse an archive that grows as no real text does."""
    if unpacked > FREE_EXPANSION + MAX_EXPANSION * packed:
        raise WordkindError(
            f"{name} unpacks to over {MAX_EXPANSION} times its size, which is the limit. Real text "
            "does not, so it may be damaged or made to fill memory. If you trust it, unpack it."
        )
