"""Tables that put UMLS's semantic types in groups: NLM's SemGroups.txt, and users' own."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ontosense.errors import did_you_mean
from ontosense.formats.files import Source, opened
from ontosense.formats.tables import Table

_COLUMNS = {
    "type": ("tui", "type", "semantictype", "typeid", "sty", "typename"),
    "group": ("group", "semanticgroup", "groupcode"),
}
_TUI = re.compile(r"[Tt]\d{3}")


def groups_of_types(paths: Iterable[Path], type_names: Mapping[str, str]) -> dict[str, str]:
    """The group of each TUI. Later tables regroup; a type in none is a group of its own."""
    groups = dict(type_names)
    tuis = {name.casefold(): tui for tui, name in type_names.items()}
    knows_every_type = False
    for path in paths:
        with opened(path) as source:
            for line, type_, group, name in _rows(source):
                tui = type_.upper() if _TUI.fullmatch(type_) else tuis.get(type_.casefold())
                if not (type_ and group):
                    raise source.error("expected a semantic type and its group.", line)
                if tui:
                    groups[tui] = group
                    if name:
                        tuis[name.casefold()], knows_every_type = tui, True
                elif knows_every_type:
                    hint = did_you_mean(type_, list(tuis))
                    raise source.error(f"{type_!r} is not a semantic type.{hint}", line)
    return groups


def _rows(source: Source) -> Iterator[tuple[int, str, str, str]]:
    """Line, type, group, and the type's name if the table is NLM's."""
    table = Table.from_source(source, _COLUMNS, separators="\t|,;")
    if table.header:
        table.require("type", "group")
    for line, row in table.rows(least=2):
        cells = [cell.strip() for cell in row] + [""] * len(table.header)
        if table.header:
            yield line, cells[table.places["type"]], cells[table.places["group"]], ""
        elif len(cells) > 3 and _TUI.fullmatch(cells[2]):
            yield line, cells[2], cells[0], cells[3]
        elif _TUI.fullmatch(cells[1]):
            yield line, cells[1], cells[0], ""
        else:
            yield line, cells[0], cells[1], ""
