"""Entries of the bio.tools registry, in its own JSON."""

from typing import Any

from msgspec import Struct, convert, field

from ontosense.records import Record


class _Concept(Struct):
    uri: str = ""


class _Port(Struct):
    data: _Concept = field(default_factory=_Concept)
    format: list[_Concept] = []


class _Function(Struct):
    operation: list[_Concept] = []
    input: list[_Port] = []
    output: list[_Port] = []


class _Entry(Struct):
    id: str = field(name="biotoolsID")
    name: str = ""
    description: str = ""
    topic: list[_Concept] = []
    function: list[_Function] = []


def is_entry(value: dict[str, Any]) -> bool:
    return "biotoolsID" in value and "id" not in value


def is_page(value: dict[str, Any]) -> bool:
    """Whether this is an answer of the API, which holds entries under `list`."""
    return isinstance(value.get("list"), list) and "id" not in value


def record(value: dict[str, Any]) -> Record:
    entry = convert(value, _Entry)
    concepts = list(entry.topic)
    for function in entry.function:
        concepts += function.operation
        for port in function.input + function.output:
            concepts += [port.data, *port.format]
    terms = dict.fromkeys(concept.uri for concept in concepts if concept.uri)
    return Record(entry.id, entry.name, entry.description, list(terms))
