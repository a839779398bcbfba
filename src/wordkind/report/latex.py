"""Tables as LaTeX."""

from collections.abc import Sequence

from wordkind.results import Table

PREAMBLE = "% Needs \\usepackage{booktabs,longtable}, and LuaLaTeX for scripts other than Latin.\n"
WRAPPED_FROM = 40

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    # After \\ or a rule, a bracket or a star would be taken for an argument.
    | {"[": "{[}", "*": "{*}", "−": "$-$", "χ": r"$\chi$"}
)


def latex_tables(tables: Sequence[Table]) -> str:
    """One ``longtable`` after another, each to be copied into a paper."""
    return "\n".join([PREAMBLE, *map(_table, tables)])


def _table(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(cell.translate(_ESCAPES) for cell in cells) + r" \\"

    rows = table.cells()
    widths = [max(map(len, column)) for column in zip(table.columns, *rows, strict=True)]
    wrapped = sum(width > WRAPPED_FROM for width in widths)
    sides = (
        f"p{{{0.6 / wrapped:.2f}\\linewidth}}" if width > WRAPPED_FROM else "r" if numeric else "l"
        for width, numeric in zip(widths, table.numeric(), strict=True)
    )
    caption = f"{table.title}. {table.note}".strip().translate(_ESCAPES)
    lines = [
        rf"{{\footnotesize\begin{{longtable}}{{{''.join(sides)}}}",
        rf"\caption{{{caption}}} \\",
        r"\toprule",
        line(table.columns),
        r"\midrule",
        *map(line, rows),
        r"\bottomrule",
        r"\end{longtable}}",
    ]
    return "\n".join(lines) + "\n"
