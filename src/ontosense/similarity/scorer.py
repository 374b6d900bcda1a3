"""The one interface through which search, noise and sensitivity get scores."""

from collections.abc import Hashable
from typing import Protocol

from ontosense.arrays import Floats
from ontosense.corpus import Profiles
from ontosense.similarity.likelihood import Likelihood
from ontosense.similarity.methods import LIKELIHOOD, Method, MethodLike
from ontosense.similarity.similarities import Similarity


class Scorer(Hashable, Protocol):
    @property
    def name(self) -> str:
        """The method, written in full."""

    @property
    def lasting(self) -> bool:
        """Whether the name means the same in another process, so that noise may go to disk."""

    def weighed(self, queries: Profiles, items: Profiles) -> Profiles:
        """The queries, with any `weights` that `scores` would work out: noise keeps them."""

    def scores(self, queries: Profiles, items: Profiles) -> Floats:
        """The score of each query (a row) against each item (a column)."""

    def ceiling(self, items: Profiles) -> float:
        """A score that no query can exceed against any of these items."""


def scorer_for(method: MethodLike) -> Scorer:
    parsed = Method.parse(method)
    return Likelihood() if parsed == LIKELIHOOD else Similarity(parsed)
