"""Knows a file's format by its content, and names those that look readable but are not."""

import re
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from ontosense.formats.files import Source

Reader = TypeVar("Reader")


class Format(NamedTuple, Generic[Reader]):
    name: str
    recognises: Callable[[Source], bool]
    read: Reader


_EXAMINED = 1 << 16
_CELL = r"[^\t\n]*\t"
_FIRST = r"\A(?:\s++|#.*+)*+"
"""All before the first word that is in no comment."""
_UNSUPPORTED = {
    "a GAF, GPAD or GPI file": r'^"?!\s*(gaf|gpad?|gpi)-version'
    rf"|^({_CELL}){{4}}GO:\d+\t({_CELL}){{3}}[PFC]\t|^({_CELL}){{3}}GO:\d+\t{_CELL}ECO:",
    "an SSSOM mapping file": r'^#\s*curie_map:|^[\w\t,;"]*\bpredicate_id\b[\w\t,;"]*\bobject_id\b',
    "OBO Graphs JSON": r'\A\s*\{\s*"graphs"\s*:',
    "OWL in functional syntax": _FIRST + r"(Prefix\s*\(\s*[\w.-]*:\s*=|Ontology\s*\()",
    "OWL in Manchester syntax": _FIRST + r"(Prefix:\s+[\w.-]*:\s*<|Ontology:\s+(<|\w+:\s+<))",
    "OWL/XML": r"\A(?s:\s++|<\?.*?\?>|<!--.*?-->|<!\w[^<>]*+>?|\]\s*>)*+<(\w+:)?Ontology\s",
    "a web page": r"\A\s*<(?i:!doctype html|html)",
    "a Git LFS pointer": r"\Aversion https://git-lfs",
}
"""A file with one of these signs is read only by a `Format` of the same name."""


def reader_for(source: Source, formats: Iterable[Format[Reader]], what: str) -> Reader:
    """The reader of the first format that recognises the file."""
    names, head = [], source.head[:_EXAMINED]
    unsupported = next(
        (name for name, sign in _UNSUPPORTED.items() if re.search(sign, head, re.MULTILINE)),
        None,
    )
    for name, recognises, read in formats:
        if unsupported in (None, name) and recognises(source):
            return read
        names.append(name)
    problem = f"this is {unsupported}, which cannot be read" if unsupported else "cannot read this"
    raise source.error(f"{problem} as {what}. Give one of: {'; '.join(dict.fromkeys(names))}.")
