"""``python -m wordkind``."""

from wordkind.cli import main

main()
