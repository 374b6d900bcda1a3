"""Similarity written plainly from its definitions, with sets and loops, to check the kernels."""

import math
from functools import cache

import numpy as np


class Reference:
    def __init__(self, parents, profiles):
        self.parents = parents
        self.subsumers = cache(self._subsumers)
        self.beta = cache(self._beta)
        self.metric = cache(self._metric)
        self.frequency = cache(self._frequency)
        self.closures = [self.closure(profile) for profile in profiles if profile]

    def _subsumers(self, term):
        found, waiting = {term}, [term]
        while waiting:
            for parent in self.parents[waiting.pop()]:
                if parent not in found:
                    found.add(parent)
                    waiting.append(parent)
        return found

    def closure(self, profile):
        return set().union(*map(self.subsumers, profile))

    def _frequency(self, term):
        return sum(term in closure for closure in self.closures)

    def ic(self, term):
        total = len(self.closures)
        return math.log(total / max(self.frequency(term), 1)) / math.log(total) if total > 1 else 0

    def _beta(self, term):
        below = [t for t in self.parents if term in self.subsumers(t) and self.frequency(t)]
        return max(map(self.ic, below)) - self.ic(term) if below else 0

    def _metric(self, metric, a, b):
        common = self.subsumers(a) & self.subsumers(b)
        shared = max(map(self.ic, common), default=0)
        both = self.ic(a) + self.ic(b)
        if metric == "jaccard":
            return len(common) / len(self.subsumers(a) | self.subsumers(b))
        if metric == "resnik":
            return shared
        if metric == "lin":
            return 2 * shared / both if both else 0
        if metric == "jiang":
            return 1 / (1 + both - 2 * shared)
        beta = (self.beta(a) + self.beta(b)) / 2
        return shared / (shared + beta) / (1 + both - 2 * shared) if shared else 0

    def score(self, method, query, item):
        metric, aggregation, *summary = method.split(":")
        if not query or not item:
            return 0
        if aggregation == "groupwise":
            x, y = self.closure(query), self.closure(item)
            weight = self.ic if metric == "resnik" else lambda term: 1
            union = sum(map(weight, x | y))
            return sum(map(weight, x & y)) / union if union else 0
        pairs = np.array([[self.metric(metric, a, b) for b in item] for a in query])
        summarise = {"mean": np.mean, "median": np.median, "max": np.max}.get(summary[0]) or (
            lambda values: np.percentile(values, float(summary[0][1:]))
        )
        if aggregation == "all-pairs":
            return summarise(pairs)
        if aggregation == "best-pairs":
            return summarise(pairs.max(axis=1))
        return (summarise(pairs.max(axis=1)) + summarise(pairs.max(axis=0))) / 2

    def scores(self, method, queries, items):
        return np.array([[self.score(method, query, item) for item in items] for query in queries])
