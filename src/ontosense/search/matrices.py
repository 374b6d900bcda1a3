"""Every one of some items or terms against every one of others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ontosense.arrays import Floats
from ontosense.corpus import Corpus, Profiles
from ontosense.progress import progress
from ontosense.similarity import Method, scorer_for
from ontosense.workers import spans

_BLOCK_CELLS = 100_000_000
"""A matrix on its way to a file takes at most this many scores of memory: 400 MB."""


@dataclass(frozen=True)
class Grid:
    """The rows and the columns of a matrix."""

    rows: Profiles
    columns: Profiles

    @classmethod
    def from_items(
        cls, corpus: Corpus, rows: Sequence[str] | None, columns: Sequence[str] | None
    ) -> Self:
        def profiles(ids: Sequence[str] | None) -> Profiles:
            if ids is None:
                return corpus.profiles
            return corpus.profiles.take(np.fromiter(map(corpus.items.number, ids), np.int64))

        down = profiles(rows)
        return cls(down, down if rows == columns else profiles(columns))

    @classmethod
    def from_terms(cls, corpus: Corpus, rows: Sequence[str], columns: Sequence[str]) -> Self:
        terms = corpus.singletons(corpus.ontology.keys([*rows, *columns]))
        return cls(terms.slice(0, len(rows)), terms.slice(len(rows), len(terms)))

    def scores(self, method: Method) -> Floats:
        return scorer_for(method).scores(self.rows, self.columns)

    def blocks(self, method: Method) -> Iterator[Floats]:
        """The same scores, some rows at a time."""
        height = max(_BLOCK_CELLS // max(len(self.columns), 1), 1)
        with progress("Scoring", len(self.rows)) as advance:
            for start, stop in spans(len(self.rows), height):
                yield Grid(self.rows.slice(start, stop), self.columns).scores(method)
                advance(stop - start)
