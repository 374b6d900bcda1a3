"""A term's parents, siblings and cousins, in a graph that may have cycles and several roots."""

from ontosense.corpus import Corpus
from ontosense.ontology import Flag
from ontosense.ontology.graph import reachable


class Relatives:
    """Follows the edges that subsumption does, within the branches that the index is kept to."""

    def __init__(self, corpus: Corpus) -> None:
        self._ontology = corpus.ontology
        self._subsumers = corpus.hierarchy.subsumers

    def ancestors(self, term: int) -> set[int]:
        """Itself included."""
        return reachable(self._ontology.parents, [term])

    def parents(self, term: int) -> set[int]:
        """None for a root. A cycle counts as one term, so that climbing always ends."""
        sizes, ontology = self._subsumers.sizes, self._ontology
        cycle = {above for above in self.ancestors(term) if sizes[above] == sizes[term]}
        above = {parent for member in cycle for parent in ontology.parents[member].tolist()}
        return {parent for parent in above - cycle if not ontology.flags[parent] & Flag.OUTSIDE}

    def siblings(self, term: int) -> set[int]:
        """The terms that share a parent with this one."""
        return self._usable(self._children(self.parents(term)) - {term})

    def cousins(self, term: int) -> set[int]:
        """The terms that share a grandparent with this one, and no parent."""
        parents = self.parents(term)
        aunts = self._children({above for parent in parents for above in self.parents(parent)})
        return self._usable(self._children(aunts) - self._children(parents) - {term})

    def _children(self, terms: set[int]) -> set[int]:
        return {child for term in terms for child in self._ontology.children[term].tolist()}

    def _usable(self, terms: set[int]) -> set[int]:
        return {term for term in terms if not self._ontology.flags[term]}
