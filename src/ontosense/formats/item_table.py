"""Plain tables of items: with terms, with an entity and a quality, with a text, or only named."""

import re
import unicodedata
from collections.abc import Iterator

from ontosense.formats.cells import holds_ids, terms_in
from ontosense.formats.faults import BadRecordError
from ontosense.formats.files import Source
from ontosense.formats.hpoa import is_zero
from ontosense.formats.phenotypes import PARTS, composed
from ontosense.formats.tables import Table, heading
from ontosense.records import Record, Row

_ITEMS = (
    *("item", "profile", "query", "patient", "case", "sample", "subject", "document", "doc"),
    *("gene", "disease", "taxon", "tool", "protein", "record", "database", "biotools"),
)
_TERMS = ("term", "hpo", "hpoterm", "annotation", "phenotype", "goterm", "go", "mp", "edam")
COLUMNS = {
    "id": ("id", "identifier", *(f"{word}id" for word in _ITEMS), *_ITEMS),
    "terms": tuple(word + end for end in ("ids", "id", "s", "") for word in (*_TERMS, "concept")),
    "name": ("name", *(f"{word}name" for word in _ITEMS), "symbol", "genesymbol", "label", "title"),
    "text": ("text", "description", "abstract", "summary"),
    "excluded": ("excluded", "excludedterms", "absent"),
    "qualifier": ("qualifier", "not", "negated", "negation"),
    "frequency": ("frequency",),
    "expected": ("expected", "diagnosis"),
    **PARTS,
}
_CONTENT = {"terms", "text", "entity", "excluded"}
_YES = ("true", "yes", "y", "1", "x")
_NO = ("", "false", "no", "n", "0", "-")


def recognises(source: Source) -> bool:
    return _table(source) is not None


def read(source: Source) -> Iterator[Row | BadRecordError]:
    table = _table(source)
    assert table is not None
    if "entity" in table.places:
        table.require("quality")
    flag = table.places.get("qualifier")
    is_flag = bool(table.header) and flag is not None and heading(table.header[flag]) != "qualifier"
    more_terms = [name for name in table.places if name not in COLUMNS]
    for line, cells in table.select(*COLUMNS, *more_terms):
        id_, listed, name, text, excluded, qualifier, frequency, expected, *rest = cells
        entity, quality, related, *more = rest
        record = Record(id_, name, text, terms_in(";".join([listed, *more]) if more else listed))
        if not id_:
            yield BadRecordError("the row has no id.", source.path, line)
            continue
        if entity and quality:
            record.terms.append(composed(entity, quality, related))
        elif entity or quality or related:
            yield BadRecordError(
                "a phenotype needs an entity and a quality.", source.path, line, id_
            )
            continue
        if excluded.casefold() in _YES or _negates(qualifier, is_flag) or is_zero(frequency):
            record.terms, record.excluded = [], record.terms
        if excluded and excluded.casefold() not in _YES + _NO:
            record.excluded += terms_in(excluded)
        record.expected = expected or None
        yield Row(line, record)


def _negates(qualifier: str, is_flag: bool) -> bool:
    word = unicodedata.normalize("NFKC", qualifier).casefold()
    return word not in _NO if is_flag else bool(word and re.match(r"not\b|absent|excluded", word))


def _table(source: Source) -> Table | None:
    """The table's layout: by its headings where they are known, else by what its cells hold."""
    table = Table.from_source(source, COLUMNS)
    places = dict(table.places)
    rows = [cells for _, cells in table.sample()]
    if not table.header and len(rows) > 1 and _is_unknown_header(rows[0], rows[1:]):
        table = table._replace(header=rows.pop(0), header_line=table.sample()[0][0])
    if _is_sentence(table, rows):
        return None
    if "id" not in places:
        if 0 not in places.values():
            places["id"] = 0
        elif "name" in places:
            places["id"] = places["name"]
        else:
            return None
    width = max(map(len, rows), default=0)
    columns = {
        place: [row[place].strip() for row in rows if place < len(row) and row[place].strip()]
        for place in range(width)
        if place not in places.values()
    }
    if not _CONTENT & places.keys():
        places |= _by_content(columns, headed=bool(table.header))
        if not (table.header or _is_plain(rows, places, table.separator)):
            return None
    elif "terms" in places:
        places |= _further_terms(table, columns)
    known = _CONTENT & places.keys() or {"id", "name"} <= table.places.keys()
    return table._replace(places=places) if known else None


def _is_sentence(table: Table, rows: list[list[str]]) -> bool:
    """Whether the header is prose that happens to list words such as "gene, phenotype"."""
    wordy = table.separator != "\t" and any(" " in cell.strip() for cell in table.header)
    even = 2 * sum(len(row) == len(table.header) for row in rows) > len(rows)
    return wordy and not even and not any(holds_ids(cell) for row in rows for cell in row)


def _is_unknown_header(first: list[str], rows: list[list[str]]) -> bool:
    words_only = all(cell.strip() and not re.search(r"[\d:]", cell) for cell in first)
    return words_only and len(first) > 1 and any(holds_ids(cell) for cell in rows[0][1:])


def _is_plain(rows: list[list[str]], places: dict[str, int], separator: str) -> bool:
    """Whether a table can do without a header: prose cannot, nor can some other wide format."""
    first = places.get("terms", places.get("entity", 0))
    fitting = [
        row
        for row in rows
        if len(row) > first
        and (separator == "\t" or len(row[0].split()) < 3)
        and sum(bool(cell) and at not in places.values() for at, cell in enumerate(row)) < 4
    ]
    return 2 * len(fitting) >= len(rows)


def _further_terms(table: Table, columns: dict[int, list[str]]) -> dict[str, int]:
    """The columns that repeat the heading of the terms, as in `term`, `term 2`."""
    words = [heading(cell).rstrip("0123456789") for cell in table.header]
    first = words[table.places["terms"]]
    return {f"terms{place}": place for place in columns if words[place : place + 1] == [first]}


def _by_content(columns: dict[int, list[str]], *, headed: bool) -> dict[str, int]:
    with_ids = [
        at for at, cells in columns.items() if 2 * sum(map(holds_ids, cells)) >= len(cells) > 0
    ]
    if not with_ids:
        return {}
    first = with_ids[0]
    prefixes = {at: {_prefix(cell) for cell in columns[at]} for at in with_ids}
    if prefixes.get(first + 1) == {"PATO"} != prefixes[first]:
        places = {name: first + step for step, name in enumerate(PARTS)}
    else:
        # Further columns hold terms too, unless they hold ids of another kind, such as papers.
        alike = [at for at in with_ids[1:] if prefixes[at] & prefixes[first]]
        places = {"terms": first} | {f"terms{at}": at for at in alike}
    for at, cells in columns.items():
        if any(cell.upper() == "NOT" for cell in cells):
            places["qualifier"] = at
        elif at < first and cells and not headed:
            places.setdefault("name", at)
    return places


def _prefix(cell: str) -> str:
    return re.split(r"[:_]", cell.rpartition("/")[2])[0]
