"""Tables as LaTeX."""

from collections.abc import Sequence

from wordkind.results import Table

PREAMBLE = "% Needs \\usepackage{booktabs,longtable}, and LuaLaTeX for scripts other than Latin.\n"
WRAPPED_FROM, WRAPPED_WIDTH = 40, 0.6
"""Columns of more characters are wrapped, and divide this share of the line between them."""

_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "\n": " "}
    # After \\ or a rule, a bracket or a star would be taken for an argument.
    | {"[": "{[}", "*": "{*}", "−": "$-$", "χ": r"$\chi$"}
    # pdfLaTeX has no em space, which indents the rows of baselines.
    | {"\u2003": r"\quad{}", "\u00a0": "~"}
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
        f"p{{{WRAPPED_WIDTH / wrapped:.2f}\\linewidth}}"
        if width > WRAPPED_FROM
        else "r"
        if numeric
        else "l"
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
