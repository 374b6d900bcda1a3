"""HPO's disease annotations: phenotype.hpoa."""

import re
from collections.abc import Iterator

from ontosense.errors import InputError
from ontosense.formats.files import Source
from ontosense.formats.frequencies import frequency_of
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


def recognises(source: Source) -> bool:
    return _table(source) is not None


def read(source: Source) -> Iterator[Row]:
    table = _table(source)
    assert table is not None
    id_at, name_at, qualifier_at, term_at, frequency_at = (table.places[key] for key in _COLUMNS)
    least = max(min(len(table.header), _WIDTH) or _WIDTH, *(at + 1 for at in table.places.values()))
    for line, cells in table.rows(least=least):
        id_, name, term = cells[id_at].strip(), cells[name_at].strip(), cells[term_at].strip()
        if not (id_ and term):
            raise source.error("the row lacks its disease or its term.", line)
        try:
            frequency = frequency_of(cells[frequency_at], by_hpo=True)
        except InputError as error:
            raise source.error(error.problem, line) from None
        if qualifier := cells[qualifier_at].strip():
            if qualifier.upper() != "NOT":
                raise source.error(f"a qualifier is NOT or empty, not {qualifier[:30]!r}.", line)
            yield Row(line, Record(id_, name, excluded=[term]))
        elif frequency is None:
            yield Row(line, Record(id_, name, "", [term]))
        else:
            terms, excluded = ([term], []) if frequency.share else ([], [term])
            yield Row(line, Record(id_, name, "", terms, excluded, frequencies={term: frequency}))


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
