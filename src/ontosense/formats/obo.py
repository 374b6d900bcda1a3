"""OBO flat files, versions 1.0 to 1.4."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontosense.formats.files import Source
from ontosense.formats.relations import name_relations, place_by_definition, relation_name
from ontosense.formats.releases import short_name, short_release
from ontosense.records import Resource, Scope, Selection, Synonym, Term

_START = re.compile(r"^[ \t]*(format-version:|\[(Term|Typedef)\][ \t]*(!.*)?\r?$)", re.MULTILINE)
_AFTER_QUOTE = r'"([^\[{!]*)(\[?)'
_QUOTED = re.compile(r'"((?:[^"\\]++|\\.)*+)' + _AFTER_QUOTE)
_SIMPLY_QUOTED = re.compile(r'"([^"]*+)' + _AFTER_QUOTE)
"""The same where nothing is escaped, and several times quicker."""
_OPENING = re.compile(r"\[(\w+)\]")
_QUALIFIERS = re.compile(r"(?<!\\)\{[\w:/#.-]++ ?=")
_UNCOMMENTED = re.compile(r'(?:[^!\\=]++|\\.?|="(?:[^"\\]++|\\.)*+"|=)*+')
"""All before the first `!` that is neither escaped nor in a qualifier's value."""
_QUALIFIER = re.compile(r'\b(\w++) ?= ?"?([^",]*)')
_ESCAPES = {"n": "\n", "t": "\t", "W": " "}
_SCOPES: dict[str, Scope] = {
    "EXACT": "exact",
    "NARROW": "narrow",
    "BROAD": "broad",
    "RELATED": "related",
}
_SYNONYM_TAGS: dict[str, Scope] = {
    "synonym": "related",
    **{f"{scope}_synonym": scope for scope in _SCOPES.values()},
}
_UNREAD = {"comment", "subset", "created_by", "creation_date"}
"""The commonest of the tags that say nothing of use."""
_USUAL = {"id", "name", "namespace", "def", "synonym", "xref", "is_a", "relationship", *_UNREAD}
_EDGES = {"is_a", "relationship", "intersection_of"}
_ID_LISTS = {
    "is_a": "parents",
    "alt_id": "alt_ids",
    "replaced_by": "replaced_by",
    "consider": "consider",
    "use_term": "consider",
}


class Stanza(NamedTuple):
    kind: str
    """`Term`, `Typedef` or `Instance`; empty for the header."""
    line: int
    clauses: list[tuple[int, str, str]]
    """Line, tag and value."""

    def values(self, tag: str) -> list[str]:
        return [_plain(value) for _, other, value in self.clauses if other == tag]

    def value(self, tag: str) -> str:
        return next(iter(self.values(tag)), "")


def recognises(source: Source) -> bool:
    return bool(_START.search("\n".join(source.head_lines))) and source.head.lstrip()[0] != "<"


def stanzas(source: Source) -> Iterator[Stanza]:
    """The header, then each stanza."""
    stanza = Stanza("", 1, [])
    add = stanza.clauses.append
    lines = source.lines()
    for number, line in lines:
        if line[-1:] == "\\":
            line = _continued(line, lines)
        tag, colon, value = line.partition(": ")
        if colon and tag in _USUAL:  # Most lines, which need none of the checks below.
            if tag not in _UNREAD:
                add((number, tag, value.strip()))
            continue
        tag, colon, value = line.strip().partition(":")
        if colon and tag[:1] not in "![":
            add((number, tag.rstrip(), value.lstrip()))
        elif tag and (opening := _OPENING.match(tag)):
            yield stanza
            stanza = Stanza(opening[1], number, [])
            add = stanza.clauses.append
        elif tag and tag[0] != "!":
            raise source.error("expected 'tag: value'. Is the file cut off or damaged?", number)
    yield stanza


def _continued(line: str, lines: Iterator[tuple[int, str]]) -> str:
    """A backslash at the end of a line joins the next to it, unless it is escaped itself."""
    pieces = []
    while (len(line) - len(line.rstrip("\\"))) % 2 and not line.lstrip().startswith("!"):
        pieces.append(line[:-1])
        line = next(lines, (0, ""))[1]
    return "".join([*pieces, line])


def read(source: Source, selection: Selection) -> Resource:
    found = stanzas(source)
    header = next(found)
    namespace = header.value("default-namespace")
    scopes = _SCOPES | _synonym_types(header)
    terms: dict[str, Term] = {}
    names: dict[str, str] = {}
    definitions: dict[str, list[tuple[str, str]]] = defaultdict(list)
    last = header
    for last in found:
        if last.kind == "Term":
            id_ = stanza_id(source, last)
            term = terms.setdefault(id_, Term(id_, namespace=namespace))
            _fill(term, last, source, definitions, scopes)
        elif last.kind == "Typedef":
            names |= relation_names(source, last)
    if source.unended_line and _stops_short(last, terms):
        raise source.error(
            "the file seems cut off. If it is whole, end it with a line break.",
            source.unended_line,
        )
    for id_, parts in definitions.items():
        place_by_definition(terms[id_], parts)
    listed = list(terms.values())
    name_relations(listed, names)
    spaces = (value.split() for value in header.values("idspace"))
    return Resource(
        name=short_name(header.value("ontology"), listed, source.path),
        terms=listed,
        release=short_release(header.value("data-version") or header.value("version")),
        prefixes={words[0]: words[1] for words in spaces if len(words) > 1},
        relation_names={id_: name for id_, name in names.items() if id_ != name},
    )


def logical_definitions(source: Source) -> list[tuple[str, list[tuple[str, str, str]]]]:
    """Each defined class, and its parts: a relation's id and name (none for a genus), a target."""
    names: dict[str, str] = {}
    parts: dict[str, list[list[str]]] = {}
    for stanza in stanzas(source):
        if stanza.kind == "Typedef":
            names |= relation_names(source, stanza)
        elif stanza.kind == "Term" and (values := stanza.values("intersection_of")):
            listed = parts.setdefault(stanza_id(source, stanza), [])
            listed += (["", *value.split()][-2:] for value in values if value)
    return [(id_, [(it, names.get(it, ""), to) for it, to in own]) for id_, own in parts.items()]


def stanza_id(source: Source, stanza: Stanza) -> str:
    ids = [(line, value) for line, tag, value in stanza.clauses if tag == "id" and value]
    if not ids:
        raise source.error(f"this [{stanza.kind}] has no id. Is the file cut off?", stanza.line)
    if len(ids) > 1:
        raise source.error(f"a second id. Is a [{stanza.kind}] line missing?", ids[1][0])
    return _plain(ids[0][1])


def relation_names(source: Source, typedef: Stanza) -> dict[str, str]:
    """A [Typedef]'s name, by each of its ids."""
    id_ = stanza_id(source, typedef)
    others = [xref for xref in typedef.values("xref") if re.fullmatch(r"(BFO|RO):\d+", xref)]
    if "BFO:0000050" in others:
        name = "part_of"
    else:
        name = relation_name(id_, typedef.value("name") if ":" in id_ else "")
    return {id_: name} | {other: relation_name(other, name) for other in others}


def _synonym_types(header: Stanza) -> dict[str, Scope]:
    """The scope of each type that has one, for the synonyms that state none."""
    declared = (value.upper().split() for value in header.values("synonymtypedef"))
    return {words[0]: _SCOPES[words[-1]] for words in declared if words and words[-1] in _SCOPES}


def _fill(
    term: Term,
    stanza: Stanza,
    source: Source,
    definitions: dict[str, list[tuple[str, str]]],
    scopes: dict[str, Scope],
) -> None:
    for line, tag, value in stanza.clauses:
        if tag == "id" or tag == "xref":
            continue
        if tag in _EDGES and "{" in value and _holds_only_at_times(value):
            continue
        if tag in _ID_LISTS:
            getattr(term, _ID_LISTS[tag]).append(_words(value, 1, source, line)[0])
        elif tag in _SYNONYM_TAGS:
            text, marks = _quoted(value, source, line)
            if text and "obsolete_synonym" not in marks:
                scope = scopes.get(marks[0].upper()) if marks else None
                term.synonyms.append(Synonym(text, scope or _SYNONYM_TAGS[tag]))
        elif tag == "name":
            term.name = term.name or _plain(value)
        elif tag == "def":
            if text := _quoted(value, source, line)[0]:
                term.definitions.append(text)
        elif tag == "relationship":
            relation, target = _words(value, 2, source, line)[:2]
            term.relations.append((relation, target))
        elif tag == "intersection_of":
            words = _words(value, 1, source, line)
            definitions[term.id].append((words[0], words[1]) if words[1:] else ("", words[0]))
        elif tag == "namespace":
            term.namespace = _plain(value)
        elif tag == "is_obsolete":
            term.obsolete = _plain(value).lower() == "true"
        elif "notRecommendedForAnnotation" in (value if tag == "property_value" else tag):
            term.recommended = "false" in value.lower()


def _holds_only_at_times(edge: str) -> bool:
    """Whether an edge's qualifiers make it conditional, universal or optional."""
    qualifiers = dict(_QUALIFIER.findall(edge.partition("{")[2].partition("}")[0]))
    only = qualifiers.get("all_only") == "true" and qualifiers.get("all_some") != "true"
    least = qualifiers.get("cardinality") or qualifiers.get("minCardinality")
    optional = least == "0" or (not least and "maxCardinality" in qualifiers)
    unnecessary = qualifiers.get("not_necessary") == "true"
    return "gci_relation" in qualifiers or only or optional or unnecessary


def _words(value: str, count: int, source: Source, line: int) -> list[str]:
    words = value.partition("!")[0].partition("{")[0].split()
    if len(words) < count:
        raise source.error("an id is missing. Is the file cut off?", line)
    return list(map(_unescaped, words)) if "\\" in value else words


def _quoted(value: str, source: Source, line: int) -> tuple[str, list[str]]:
    """A quoted text, and the words between it and its list of references."""
    if not value.startswith('"'):
        return _plain(value), []
    found = (_QUOTED if "\\" in value else _SIMPLY_QUOTED).match(value)
    if not found or (found[3] and "]" not in value[found.end() :]):
        raise source.error("a quote or bracket is never closed. Is the file cut off?", line)
    return _unescaped(found[1]).strip(), found[2].split()


def _plain(value: str) -> str:
    """An unquoted value, without its trailing qualifiers and comment."""
    if "!" in value or "{" in value:
        value = _UNCOMMENTED.findall(value)[0].rstrip()
        if value.endswith("}"):
            value = _QUALIFIERS.split(value, maxsplit=1)[0].rstrip()
    return _unescaped(value)


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)


def _stops_short(last: Stanza, terms: dict[str, Term]) -> bool:
    """Whether a file that ends mid-line shows a second sign of being cut off."""
    if last.kind != "Term":
        return False
    final = terms[last.value("id")]
    if not final.name and len(terms) > 1 and all(t.name for t in terms.values() if t is not final):
        return True
    prefix = final.id.partition(":")[0]
    parents = {parent for term in terms.values() for parent in term.parents}
    return any(prefix.startswith(parent.partition(":")[0]) for parent in parents - terms.keys())
