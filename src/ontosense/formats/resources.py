"""Reads ontologies and thesauri, whatever their format."""

from collections.abc import Callable
from pathlib import Path

from ontosense.errors import InputError
from ontosense.formats import obo
from ontosense.formats.files import Source, opened
from ontosense.formats.recognition import Format, reader_for
from ontosense.records import Resource, Selection

_FORMATS: tuple[Format[Callable[[Source, Selection], Resource]], ...] = (
    Format("OBO", obo.recognises, obo.read),
)
_DEFAULT = Selection()


def read_resource(path: Path, selection: Selection = _DEFAULT) -> Resource:
    """The terms of an ontology or thesaurus."""
    with opened(path) as source:
        resource = reader_for(source, _FORMATS, "an ontology")(source, selection)
    if not resource.terms:
        raise InputError("found no terms in it.", path)
    return resource
