"""How often an item's patients show each of its terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Self

import numpy as np

from ontosense.arrays import Floats
from ontosense.records import Frequency

UNSTATED = Frequency(np.nan)


@dataclass(frozen=True, eq=False)
class Frequencies:
    """An entry for each annotation, in the order of `Items.terms.values`."""

    shares: Floats
    """From 0 to 1; NaN where none is stated."""
    patients: Floats
    """How many were counted; 0 where the share is an estimate."""

    @classmethod
    def from_list(cls, frequencies: Sequence[Frequency]) -> Self:
        pairs = np.fromiter(chain.from_iterable(frequencies), np.float32)
        return cls(*pairs.reshape(-1, 2).T.copy())


def pooled(reports: Sequence[Frequency]) -> Frequency:
    """Several reports on one annotation as one. Counts add up, and outweigh estimates.

    >>> pooled([Frequency(0.5, 4), Frequency(0, 4), Frequency(0.9)])
    Frequency(share=0.25, patients=8)
    """
    if patients := sum(it.patients for it in reports):
        return Frequency(sum(it.share * it.patients for it in reports) / patients, patients)
    return Frequency(sum(it.share for it in reports) / len(reports))
