"""Reads ontologies and thesauri, whatever their format."""

from collections.abc import Callable
from pathlib import Path

from ontosense.errors import InputError
from ontosense.formats import bioportal, mediawiki, obo, owl, rdf, term_table, umls
from ontosense.formats.files import Source, is_folder, opened
from ontosense.formats.recognition import Format, reader_for
from ontosense.records import Resource, Selection

_FORMATS: tuple[Format[Callable[[Source, Selection], Resource]], ...] = (
    Format("OWL or SKOS in RDF/XML or Turtle", rdf.recognises, owl.read),
    Format("a MediaWiki export", mediawiki.recognises, mediawiki.read),
    Format("OBO", obo.recognises, obo.read),
    Format("a UMLS folder", umls.recognises, umls.read_beside),
    Format("BioPortal's table", bioportal.recognises, bioportal.read),
    Format("a table with the columns id and name", term_table.recognises, term_table.read),
)
_DEFAULT = Selection()


def read_resource(path: Path, selection: Selection = _DEFAULT) -> Resource:
    """The terms of an ontology or thesaurus. A folder is read as UMLS."""
    if is_folder(path):
        resource = umls.read(path, selection)
    else:
        with opened(path) as source:
            resource = reader_for(source, _FORMATS, "an ontology")(source, selection)
    if not resource.terms:
        raise InputError("found no terms in it.", path)
    return resource
