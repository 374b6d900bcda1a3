"""Text on its way into a TSV file, which a spreadsheet may open."""

import re

_BREAKS = re.compile(r"[\t\r\n]+")


def as_text(cell: str) -> str:
    """A cell that stays one cell, and that a spreadsheet will not run as a formula.

    >>> print(as_text("=1+1"), as_text('"Big" toe'))
    '=1+1 \"\"\"Big"" toe"
    """
    cell = _BREAKS.sub(" ", cell)
    if cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return '"{}"'.format(cell.replace('"', '""')) if cell.startswith('"') else cell
