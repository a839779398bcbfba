"""What a token can be, and how its gold tag is taken."""

from typing import Literal

Unit = Literal["word", "morpheme", "letter", "phoneme"]


Gold = Literal["token", "type"]
