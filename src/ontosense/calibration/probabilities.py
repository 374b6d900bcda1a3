"""Bayes' rule over the candidates and "none of these", with tempered likelihoods."""

from dataclasses import dataclass
from math import exp, log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontosense.arrays import Doubles

ABSENT = 0.05
"""The share of cases that are fitted with their diagnosis taken out."""
_TYPICAL_SIZE = 8
_FARTHEST = 600


class Coefficients(NamedTuple):
    """What is fitted. A size is a query's number of terms."""

    sharpness: float
    """The log of the factor on a score, at the typical size."""
    sharpness_by_size: float
    unknown: float
    """The tempered score of a diagnosis that the index knows nothing of."""
    unknown_by_size: float
    unknown_by_evidence: float
    """A missing diagnosis has look-alikes among the candidates, so its score rises with theirs."""

    def factor(self, size: Any) -> Any:
        """Terms are not independent, so a score overstates its evidence: a long query's most."""
        return np.exp(self.sharpness + self.sharpness_by_size * np.log(size / _TYPICAL_SIZE))

    def rival(self, size: Any, evidence: Any) -> Any:
        """What the candidates are up against. `evidence` is the log of their mean likelihood."""
        by_size = self.unknown_by_size * np.log(size / _TYPICAL_SIZE)
        return self.unknown + by_size + self.unknown_by_evidence * evidence


@dataclass(frozen=True)
class Calibration:
    whole: Coefficients
    """For a search of every item."""
    listed: Coefficients
    """For a short list of candidates."""
    absent: float
    """The share of cases whose diagnosis is taken to be none of the candidates."""

    def probabilities(
        self,
        scores: NDArray[Any],
        size: int,
        *,
        priors: NDArray[Any] | None = None,
        whole: bool = True,
    ) -> Doubles:
        """Each candidate's chance, for a query of `size` terms. The rest to 1 is none of them.

        A NaN score is a candidate with no data. Only the ratios between `priors` count.
        """
        fitted = self.whole if whole else self.listed
        # Relative to the highest, as the sum of huge priors would overflow.
        odds = np.ones(len(scores)) if priors is None or not priors.any() else priors / priors.max()
        odds /= odds.sum()
        none = self.absent / (1 - self.absent)
        known = (odds > 0) & ~np.isnan(scores)
        if size and known.any():
            # Likelihoods are held relative to the highest, so that none overflows.
            tempered = scores[known].astype(float) * fitted.factor(size)
            highest = tempered.max()
            weighted = odds[known] * np.exp(tempered - highest)
            evidence = highest + log(weighted.sum() / odds[known].sum())
            unknown = exp(np.clip(fitted.rival(size, evidence) - highest, -_FARTHEST, _FARTHEST))
            odds, none = odds * unknown, none * unknown
            odds[known] = weighted
        probabilities: Doubles = odds / (odds.sum() + none)
        return probabilities
