"""Every term's subsumers, stored as what it adds to those of one other term."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ontosense.arrays import Ints, Ragged
from ontosense.ontology.graph import components

NO_BASE = -1


@dataclass(frozen=True, eq=False)
class Subsumers:
    """S(t) is S(bases[t]) and, with no overlap, extras[t].

    Most terms add only themselves to a parent's, so this is about as small as the graph. As no
    subsumer is met twice, one pass can take a maximum or a count over every term's subsumers.
    """

    bases: Ints
    extras: Ragged
    sizes: Ints

    @classmethod
    def from_parents(
        cls, parents: Sequence[Sequence[int]], attached: Mapping[int, Collection[int]]
    ) -> Self:
        """Close a graph. What is `attached` to a term subsumes it, and all below it, too."""
        bases = [NO_BASE] * len(parents)
        sizes = [0] * len(parents)
        extras: list[Collection[int]] = [()] * len(parents)

        def closure(term: int) -> set[int]:
            found: set[int] = set()
            while term != NO_BASE:
                found.update(extras[term])
                term = bases[term]
            return found

        for members in components(parents):
            above = {up for term in members for up in parents[term]}.difference(members)
            base = max(above, key=sizes.__getitem__, default=NO_BASE)
            inherited = [closure(up) for up in above if up != base]
            added = set(members).union(*inherited, *(attached.get(term, ()) for term in members))
            if attached or inherited:
                added -= closure(base)
            size = len(added) + (sizes[base] if above else 0)
            for term in members:  # The terms of a cycle share the first one's subsumers.
                bases[term], sizes[term] = members[0], size
            bases[members[0]], extras[members[0]] = base, sorted(added)
        return cls(np.array(bases, np.int32), Ragged.from_rows(extras), np.array(sizes, np.int32))

    def __len__(self) -> int:
        return len(self.bases)

    def __getitem__(self, term: int) -> list[int]:
        found: list[int] = []
        while term != NO_BASE:
            found += self.extras[term].tolist()
            term = self.bases[term]
        return found

    def extended(self, rows: Sequence[tuple[int, Collection[int]]]) -> "Subsumers":
        """These and more, each given as an existing base (or none) and its extras."""
        bases = np.array([base for base, _ in rows], np.int32)
        extras = Ragged.from_rows([added for _, added in rows])
        sizes = extras.sizes + np.where(bases == NO_BASE, 0, self.sizes[bases])
        return Subsumers(
            np.concatenate([self.bases, bases]),
            self.extras.followed_by(extras),
            np.concatenate([self.sizes, sizes], dtype=np.int32),
        )
