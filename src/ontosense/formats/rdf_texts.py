"""A node's labels and notes, in English where it has them."""

import re
from collections.abc import Iterable, Iterator

from ontosense.formats.rdf import RDF, RDFS, SKOS, Graph
from ontosense.formats.relations import relation_name

_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_LABELS = (SKOS + "prefLabel", _SKOS_XL + "prefLabel", RDFS + "label")
_OF_A_TEXT = (_SKOS_XL + "literalForm", RDF + "value", RDFS + "label")
"""SKOS-XL, SKOS's notes and old OBO exports put a text on a node of its own."""
_NODE = re.compile(r"(?:\w+://|urn:|_:)\S+")
_Place = tuple[str, str]
"""A subject and a predicate."""


class Texts:
    """What is written about one node: in English, unless it has no English label."""

    def __init__(self, graph: Graph, node: str) -> None:
        self._graph, self._node, self._language = graph, node, ""
        self.labels = self.of(*_LABELS)
        """The preferred one first."""
        if not self.labels:
            said = graph.statements.get(node, {})
            self._language = self._first_language(_LABELS) or self._first_language(said)
            self.labels = self.of(*_LABELS)

    def of(self, *predicates: str) -> list[str]:
        """Its distinct texts. A link to a document is none."""
        places = [place for predicate in predicates for place in self._places(predicate)]
        texts = self._in("en", places) or self._in(self._language, places)
        return list(dict.fromkeys(texts))

    def _in(self, language: str, places: list[_Place]) -> list[str]:
        graph, found = self._graph, []
        for place in places:
            if language == "en":
                found += [it for it in graph.values(*place) if not _NODE.fullmatch(it)]
            found += graph.translations.get(place, {}).get(language, ())
        return found

    def _places(self, predicate: str) -> Iterator[_Place]:
        yield self._node, predicate
        for value in self._graph.values(self._node, predicate):
            if said := self._graph.statements.get(value):
                yield value, next(filter(said.__contains__, _OF_A_TEXT), "")

    def _first_language(self, predicates: Iterable[str]) -> str:
        places = (place for predicate in predicates for place in self._places(predicate))
        translations = self._graph.translations
        return min((it for place in places for it in translations.get(place, ())), default="")


def name_of_relation(graph: Graph, relation: str) -> str:
    return relation_name(relation, next(iter(Texts(graph, relation).labels), ""))
