"""A folder of the UMLS Metathesaurus, in Rich Release Format."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from ontosense.errors import InputError, choose
from ontosense.formats.files import Source, find, is_folder, listed, opened, plain_name
from ontosense.formats.semantic_groups import groups_of_types
from ontosense.records import Resource, Selection, Synonym, Term

_WIDTHS = {"MRCONSO": 18, "MRDEF": 8, "MRSTY": 6, "MRREL": 16}
_SUPPRESSED = ("O", "E", "Y")
_RELATIONS = {"RB": "broader", "RN": "narrower"}


def recognises(source: Source) -> bool:
    return bool(re.match(r"C\w\d+\|[A-Z]{3}\|[PS]\|", source.head))


def read_beside(source: Source, selection: Selection) -> Resource:
    """Takes MRCONSO.RRF to stand for its folder."""
    return read(source.path.parent, selection)


def read(folder: Path, selection: Selection) -> Resource:
    meta = folder / "META" if is_folder(folder / "META") else folder
    if not _files(meta, "MRCONSO"):
        raise InputError("a folder is read as UMLS, but this one has no MRCONSO.RRF.", folder)
    terms, sources = _concepts(meta, selection)
    # Only MRCONSO states languages. Each source has one, so its sources stand for them.
    for cui, _, _, _, source, text, suppress, *_ in _rows(meta, "MRDEF"):
        wanted = cui in terms and source in sources and suppress not in _SUPPRESSED
        if wanted and text not in terms[cui].definitions:
            terms[cui].definitions.append(text)
    _add_groups(
        terms, meta, selection, find(meta, "SemGroups.txt") or find(folder, "SemGroups.txt")
    )
    _add_edges(terms, meta, {source.upper() for source in selection.sources})
    for term in terms.values():
        term.synonyms = [x for x in dict.fromkeys(term.synonyms) if x.text != term.name]
        term.parents = list(dict.fromkeys(term.parents))
        term.relations = list(dict.fromkeys(term.relations))
    return Resource("UMLS", list(terms.values()), _release(meta))


def _concepts(folder: Path, selection: Selection) -> tuple[dict[str, Term], set[str]]:
    """The selected concepts by CUI, and the sources that belong to the selection."""
    languages = [language.upper() for language in selection.languages]
    sources = {source.upper() for source in selection.sources}
    terms: dict[str, Term] = {}
    ranks: dict[str, int] = {}
    seen: set[tuple[str, str]] = set()
    for row in _rows(folder, "MRCONSO"):
        cui, language, source, text = row[0], row[1], row[11], row[14]
        seen.add((language, source))
        if (languages and language not in languages) or row[16] in _SUPPRESSED:
            continue
        if sources and source.upper() not in sources:
            continue
        # The preferred name: first language, preferred term, its preferred form, preferred atom.
        rank = 4 * (row[2] != "P") + 2 * (row[4] != "PF") + (row[6] != "Y")
        rank += 8 * languages.index(language) if languages else 0
        if cui not in terms:
            terms[cui], ranks[cui] = Term(f"UMLS:{cui}", text), rank
        elif rank < ranks[cui]:
            terms[cui].name, ranks[cui] = text, rank
        terms[cui].synonyms.append(Synonym(text))
    for language in selection.languages:
        choose(language, sorted({language for language, _ in seen}), "UMLS language")
    for source in selection.sources:
        choose(source, sorted({source for _, source in seen}), "UMLS source")
    return terms, {
        source
        for language, source in seen
        if (not languages or language in languages) and (not sources or source.upper() in sources)
    }


def _add_groups(
    terms: dict[str, Term], folder: Path, selection: Selection, base: Path | None
) -> None:
    if selection.semantic_groups and not _files(folder, "MRSTY"):
        raise InputError("semantic groups need MRSTY.RRF, which this folder lacks.", folder)
    names: dict[str, str] = {}
    for cui, tui, _, name, *_ in _rows(folder, "MRSTY"):
        names[tui] = name
        if cui in terms:
            terms[cui].groups.append(tui)
    tables = [*([base] if base else []), *map(Path, selection.semantic_groups)]
    groups = groups_of_types(tables, names)
    for term in terms.values():
        term.groups = sorted({groups[tui] for tui in term.groups})


def _add_edges(terms: dict[str, Term], folder: Path, sources: set[str]) -> None:
    for row in _rows(folder, "MRREL"):
        first, second, kind, label = terms.get(row[0]), terms.get(row[4]), row[3], row[7]
        if first is None or second is None or first is second or kind == "SIB":
            continue
        if row[14] in _SUPPRESSED or (sources and row[10].upper() not in sources):
            continue
        # A row says what the second concept is to the first: its parent, or a part of it.
        if kind == "PAR":
            first.parents.append(second.id)
        elif kind == "CHD":
            second.parents.append(first.id)
        elif label:
            second.relations.append((sys.intern(label), first.id))
        else:
            first.relations.append((_RELATIONS.get(kind, "related"), second.id))


def _files(folder: Path, table: str) -> list[Path]:
    """A table's file, or the parts that NLM splits a large one into."""
    named = [
        path for path in listed(folder) if re.fullmatch(rf"(?i){table}\.RRF(\.\w+)*", path.name)
    ]
    whole = [path for path in named if plain_name(path).suffix.upper() == ".RRF"]
    return whole[:1] or [
        path for path in named if re.fullmatch(r"\.a[a-z]", plain_name(path).suffix)
    ]


def _rows(folder: Path, table: str) -> Iterator[list[str]]:
    width = _WIDTHS[table]
    paths = _files(folder, table)
    carried = ""
    for path in paths:
        with opened(path, may_be_empty=True) as source:
            for number, line in source.lines():
                cells = (carried + line).split("|")
                carried = ""
                if len(cells) > width:
                    yield cells
                elif (
                    number == source.unended_line and path != paths[-1]
                ):  # Parts may break inside a row.
                    carried = line
                elif line.strip():
                    raise source.error(
                        f"expected {width} cells, each ended by |. Is the file cut off?",
                        number,
                    )


def _release(folder: Path) -> str:
    if not (path := find(folder, "release.dat")):
        return ""
    with opened(path, may_be_empty=True) as source:
        found = re.search(r"umls\.release\.name=(\S+)", source.head)
    return found[1] if found else ""
