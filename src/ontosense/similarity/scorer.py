"""The one interface through which search, noise and sensitivity get scores."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Protocol

from ontosense.arrays import Floats
from ontosense.corpus import Profiles
from ontosense.similarity.methods import Method


class Scorer(Hashable, Protocol):
    @property
    def name(self) -> str:
        """The method, written in full."""

    def scores(self, queries: Profiles, items: Profiles) -> Floats:
        """The score of each query (a row) against each item (a column)."""

    def ceiling(self, items: Profiles) -> float:
        """A score that no query can exceed against any of these items."""


@dataclass(frozen=True, slots=True)
class _Similarity:
    method: Method

    @property
    def name(self) -> str:
        return str(self.method)

    def scores(self, queries: Profiles, items: Profiles) -> Floats:
        from ontosense.similarity.aggregations import aggregate

        return aggregate(self.method, queries, items)

    def ceiling(self, items: Profiles) -> float:
        if self.method.metric == "resnik" and self.method.aggregation != "groupwise":
            return items.highest_ic
        return 1.0


def scorer_for(method: str | Method) -> Scorer:
    return _Similarity(Method.parse(method) if isinstance(method, str) else method)
