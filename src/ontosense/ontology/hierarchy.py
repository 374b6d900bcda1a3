"""The subsumers of plain and composed terms, under one numbering."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count
from struct import pack
from typing import Self, cast

import numpy as np

from ontosense.arrays import Ints, Ragged
from ontosense.errors import choose
from ontosense.ontology.graph import reachable
from ontosense.ontology.subsumers import NO_BASE, Subsumers
from ontosense.ontology.terms import Composed, Ontology, TermKey

COMPOSITIONS = ("product", "union", "entity")
_PAIRING = -2
"""In a related entity's place, this marks a subsumer that pairs an entity with a quality."""


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """Numbers the ontology's terms, then composed terms and the pairings that subsume them.

    There are too many composed terms to list, so `including` numbers them on demand. It returns
    a longer hierarchy in which every earlier number keeps its meaning.
    """

    subsumers: Subsumers
    is_a: Ragged
    composition: str
    parts: Ints
    """The `Composed` parts of each number past the ontology's, a row each."""

    @classmethod
    def from_ontology(
        cls,
        ontology: Ontology,
        composition: str = "product",
        definitions: Mapping[int, Collection[Composed]] | None = None,
        mappings: Mapping[int, Collection[int]] | None = None,
    ) -> Self:
        """A term with `definitions` or `mappings` takes on their subsumers, and hands them down.

        It takes only those that they have by their own ontology, so mappings are never chained.
        """
        composition = choose(composition, COMPOSITIONS, "composition")
        parents = ontology.parents.tolist()
        subsumers = Subsumers.from_parents(parents, {})
        plain = cls(subsumers, ontology.is_a, composition, np.empty((0, 3), np.int32))
        if not (definitions or mappings):
            return plain
        composer = _Composer(plain)
        attached = {
            term: set().union(*(composer.subsumers_of(key) for key in keys))
            for term, keys in (definitions or {}).items()
        }
        prefix_of = cache(ontology.prefix_of)
        for term, targets in (mappings or {}).items():
            above = {up for target in targets for up in subsumers[target]}
            own = prefix_of(term)
            attached.setdefault(term, set()).update(up for up in above if prefix_of(up) != own)
        subsumers = Subsumers.from_parents(parents, attached).extended(composer.rows)
        return cls(subsumers, ontology.is_a, composition, composer.parts())

    def __len__(self) -> int:
        return len(self.subsumers)

    @cached_property
    def _numbers(self) -> dict[bytes, int]:
        """By the bytes of their parts, as tuples would take a fifth of a second to make."""
        return dict(zip(self.parts.view("V12").ravel().tolist(), count(len(self.is_a))))

    @property
    def composed(self) -> Ints:
        """The numbers of the composed terms. Unlike the others, they subsume nothing."""
        return (np.flatnonzero(self.parts[:, 2] != _PAIRING) + len(self.is_a)).astype(np.int32)

    def key(self, number: int) -> TermKey:
        if number < len(self.is_a):
            return int(number)
        entity, quality, related_entity = self.parts[number - len(self.is_a)].tolist()
        return Composed(entity, quality, max(related_entity, -1))

    def depth(self, key: TermKey) -> int:
        """How specific a term is: the number of subsumers of all its parts."""
        parts = key if isinstance(key, Composed) else [key]
        return sum(self.subsumers.sizes.item(part) for part in parts if part >= 0)

    def including(self, keys: Sequence[TermKey]) -> tuple["Hierarchy", list[int]]:
        """A hierarchy that numbers all of `keys` (this one, if it does), and their numbers."""
        if Composed not in set(map(type, keys)):
            return self, cast(list[int], list(keys))
        composer = _Composer(self)
        # In sorted order, or the order of a file's rows would change the random queries.
        composed = sorted(key for key in set(keys) if isinstance(key, Composed))
        known = {key: composer.number(key) for key in composed}
        numbers = [known[key] if isinstance(key, Composed) else key for key in keys]
        if not composer.rows:
            return self, numbers
        subsumers = self.subsumers.extended(composer.rows)
        return Hierarchy(subsumers, self.is_a, self.composition, composer.parts()), numbers


class _Composer:
    """Works out composed terms' subsumers, and collects the rows that a hierarchy lacks."""

    def __init__(self, hierarchy: Hierarchy) -> None:
        self.rows: list[tuple[int, Collection[int]]] = []
        self._hierarchy = hierarchy
        self._fresh: dict[tuple[int, ...], int] = {}
        self._paired: dict[tuple[int, int], list[int]] = {}
        self._above: Callable[[int], set[int]] = cache(lambda term: set(hierarchy.subsumers[term]))
        self._kinds: Callable[[int], set[int]] = cache(
            lambda term: reachable(hierarchy.is_a, [term]) & self._above(term)
        )

    def parts(self) -> Ints:
        fresh = np.array(list(self._fresh), np.int32).reshape(-1, 3)
        return np.concatenate([self._hierarchy.parts, fresh])

    def subsumers_of(self, term: Composed) -> set[int]:
        composition = self._hierarchy.composition
        found = set(self._above(term.entity))
        if composition != "entity" and term.related_entity >= 0:
            found |= self._above(term.related_entity)
        if composition == "union":
            found |= self._above(term.quality)
        if composition == "product":
            # A quality holds for what the entity is, not for what it is a part of.
            for entity in sorted(self._kinds(term.entity)):
                found.update(self._pairings(entity, term.quality))
        return found

    def number(self, term: Composed) -> int:
        if known := self._known(term):
            return known
        extras = sorted(self.subsumers_of(term) - self._above(term.entity))
        return self._add(term, term.entity, extras)

    def _pairings(self, entity: int, quality: int) -> list[int]:
        """The entity with each subsumer of the quality. Every kind of the entity needs them."""
        if (entity, quality) not in self._paired:
            above = sorted(self._above(quality))
            self._paired[entity, quality] = [self._pairing(entity, up) for up in above]
        return self._paired[entity, quality]

    def _pairing(self, entity: int, quality: int) -> int:
        parts = (entity, quality, _PAIRING)
        return self._known(parts) or self._add(parts, NO_BASE, [self._next])

    def _known(self, parts: tuple[int, ...]) -> int | None:
        return self._fresh.get(parts) or self._hierarchy._numbers.get(pack("3i", *parts))

    @property
    def _next(self) -> int:
        return len(self._hierarchy) + len(self.rows)

    def _add(self, parts: tuple[int, ...], base: int, extras: Collection[int]) -> int:
        self._fresh[parts] = number = self._next
        self.rows.append((base, extras))
        return number
