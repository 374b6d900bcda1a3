"""The scorer behind every method but `likelihood`."""

from dataclasses import dataclass
from math import expm1, sqrt

import numpy as np

from ontosense.arrays import Floats
from ontosense.corpus import Profiles
from ontosense.similarity.methods import Method


@dataclass(frozen=True, slots=True)
class Similarity:
    method: Method

    @property
    def name(self) -> str:
        return str(self.method)

    @property
    def lasting(self) -> bool:
        """A function's name says nothing of what it does in the next process."""
        return self.method.function is None

    def weighed(self, queries: Profiles, items: Profiles) -> Profiles:
        return queries

    def scores(self, queries: Profiles, items: Profiles) -> Floats:
        from ontosense.similarity.combinations import combined

        scores = combined(self.method, self._with_its_ic(queries), self._with_its_ic(items))
        if (scale := self.scale(items)) != 1:
            scores *= np.float32(scale)
        return scores

    def ceiling(self, items: Profiles) -> float:
        method, scale, items = self.method, self.scale(items), self._with_its_ic(items)
        if method.metric == "phrank":
            return items.kept(_highest_marginal_sum) * scale
        if method.aggregation in ("", "groupwise"):
            return 1.0
        ic, nats = items.highest_ic, items.information.nats
        highest = {
            "resnik": ic,
            "phenodigm": sqrt(ic),
            "rel": -expm1(-ic * nats),
            "ic-coefficient": 1 - 1 / (1 + ic * method.worth_of_ic(nats)),
        }
        return highest.get(method.metric, 1.0) * scale

    def scale(self, items: Profiles) -> float:
        """Kernels score from 0 to 1. A factor on every pair's score is a factor on the result."""
        method = self.method
        if method.function:
            return method.function.highest
        information = items.information.intrinsic if method.intrinsic else items.information
        worth = method.worth_of_ic(information.nats)
        if method.metric == "phrank":
            return worth
        if method.aggregation in ("", "groupwise"):
            return 1.0
        return {"resnik": worth, "phenodigm": sqrt(worth)}.get(method.metric, 1.0)

    def _with_its_ic(self, profiles: Profiles) -> Profiles:
        return profiles.kept(_intrinsic) if self.method.intrinsic else profiles


def _intrinsic(profiles: Profiles) -> Profiles:
    return Profiles(profiles.information.intrinsic, profiles.terms)


def _highest_marginal_sum(items: Profiles) -> float:
    closures = items.closures
    sums = np.bincount(closures.owners, items.information.marginal_ic[closures.values])
    return float(sums.max(initial=0))
