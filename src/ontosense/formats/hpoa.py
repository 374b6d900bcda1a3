"""HPO's disease annotations: phenotype.hpoa."""

import re
from collections.abc import Iterator

from ontosense.formats.files import Source
from ontosense.formats.releases import short_release
from ontosense.formats.tables import Table
from ontosense.records import Record, Row

_COLUMNS = {
    "id": ("databaseid",),
    "name": ("diseasename",),
    "qualifier": ("qualifier",),
    "term": ("hpoid",),
    "frequency": ("frequency",),
}
_PLACES = {"id": 0, "name": 1, "qualifier": 2, "term": 3, "frequency": 7}
_WIDTH = 12
_ZERO = re.compile(r"0+ */ *\d+|0+([.,]0+)? *%?|HP:0040285")


def is_zero(frequency: str) -> bool:
    """Whether a frequency says that nobody has the finding.

    >>> [is_zero(frequency) for frequency in ("0/12", "0%", "HP:0040285", "0.5%", "10/12")]
    [True, True, True, False, False]
    """
    return _ZERO.fullmatch(frequency.strip()) is not None


def recognises(source: Source) -> bool:
    return _table(source) is not None


def read(source: Source) -> Iterator[Row]:
    table = _table(source)
    assert table is not None
    id_at, name_at, qualifier_at, term_at, frequency_at = (table.places[key] for key in _COLUMNS)
    zero: dict[str, bool] = {}
    for line, cells in table.rows(least=min(len(table.header), _WIDTH) or _WIDTH):
        id_, name, term = cells[id_at].strip(), cells[name_at].strip(), cells[term_at].strip()
        if not (id_ and term):
            raise source.error("the row lacks its disease or its term.", line)
        qualifier, frequency = cells[qualifier_at], cells[frequency_at]
        if frequency not in zero:
            zero[frequency] = is_zero(frequency)
        if zero[frequency] or (qualifier and qualifier.strip().upper() == "NOT"):
            yield Row(line, Record(id_, name, excluded=[term]))
        else:
            yield Row(line, Record(id_, name, "", [term]))


def release(source: Source) -> str:
    found = re.search(r'^"?# ?(?:version|date): *([^\s,;"]+)', source.head, re.MULTILINE)
    return short_release(found[1]) if found else ""


def _table(source: Source) -> Table | None:
    table = Table.from_source(source, _COLUMNS)
    if len(table.places) == len(_COLUMNS):
        return table
    if len(table.places) < 2 and any(_is_row(cells) for _, cells in table.sample()[:5]):
        return table._replace(places=_PLACES)
    return None


def _is_row(cells: list[str]) -> bool:
    return (
        len(cells) > 5
        and cells[2].strip().upper() in ("", "NOT")
        and cells[3].strip().startswith("HP:")
        and cells[5].strip() in ("IEA", "PCS", "TAS", "ICE")
    )
