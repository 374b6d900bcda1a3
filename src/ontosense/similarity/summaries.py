"""Means and percentiles of rows of lanes."""

import numpy as np

from ontosense.arrays import Floats, Longs
from ontosense.corpus.profiles import Unsigned
from ontosense.jit import kernel, step
from ontosense.similarity.lanes import (
    WIDTH,
    Lanes,
    double,
    first_lane,
    if_at_most,
    load,
    max_of_lanes,
    maximum,
    min_of_lanes,
    minimum,
    new_rows,
    single,
    store,
    sum_of_lanes,
)

MEAN, MAX = -1.0, 1.0
"""A summary is a quantile from 0 to 1, or `MEAN`."""
_ABOVE_ALL = 1.001


@step
def mean_of(table: Floats, rows: Unsigned, start: int, stop: int) -> Lanes:
    """Summed in double precision, so that the order of the terms cannot break a tie."""
    total = double(0)
    for at in range(start, stop):
        total = total + load(table, rows[np.uint64(at)] * WIDTH)
    return single(total * (1 / max(stop - start, 1)))


@step
def max_of(table: Floats, rows: Unsigned, start: int, stop: int) -> Lanes:
    best = single(0)
    for at in range(start, stop):
        best = maximum(best, load(table, rows[np.uint64(at)] * WIDTH))
    return best


@step
def quantile_of(scores: Floats, count: int, quantile: float, pooled: bool) -> Lanes:
    """The quantile of `count` scores in each lane or, if `pooled`, in all lanes together.

    This interpolates as `numpy.quantile` does. It halves the range that holds the answer, and
    shrinks each half to the scores in it. That has no branches to mispredict, and scores tie so
    often that a few passes suffice. Pooled scores must be padded with infinity.
    """
    position = quantile * (count - 1)
    rank = int(position) + 1  # Counted from 1.
    low, high, pivot = single(0), single(_ABOVE_ALL), single(0)
    following = high
    while True:
        seen, below, above = single(0), single(0), single(_ABOVE_ALL)
        for offset in range(0, count if pooled else count * WIDTH, WIDTH):
            score = load(scores, offset)
            seen = if_at_most(score, pivot, seen + 1, seen)
            below = if_at_most(score, pivot, maximum(below, score), below)
            above = if_at_most(score, pivot, above, minimum(above, score))
        if pooled:
            seen, below, above = sum_of_lanes(seen), max_of_lanes(below), min_of_lanes(above)
        high = if_at_most(rank, seen, below, high)
        following = if_at_most(rank, seen, if_at_most(seen, rank, above, below), following)
        low = if_at_most(seen, rank - 1, above, if_at_most(seen, rank, below, low))
        if first_lane(high - low if pooled else max_of_lanes(high - low)) <= 0:
            return high + (following - high) * (position - (rank - 1))
        middle = (low + high) * 0.5
        pivot = if_at_most(high, middle, if_at_most(high, low, high, low), middle)


@kernel
def summarise(
    tables: Floats, starts: Longs, rows: Unsigned, summary: float, weight: float, out: Floats
) -> None:
    """Add to `out[p, q]` the weighted summary of column q of the table, over profile p's rows.

    The table comes in slabs of 16 columns.
    """
    longest = 0
    if summary != MEAN:
        for profile in range(len(starts) - 1):
            longest = max(longest, starts[profile + 1] - starts[profile])
    scores = new_rows(longest + 1)
    for first in range(0, out.shape[1], WIDTH):
        table, lanes = tables[first // WIDTH], min(WIDTH, out.shape[1] - first)
        whole = lanes == WIDTH and out.strides[1] == out.itemsize
        for profile in range(len(starts) - 1):
            start, stop = starts[profile], starts[profile + 1]
            if summary == MEAN or stop - start < 2:
                result = mean_of(table, rows, start, stop)
            elif summary == MAX:
                result = max_of(table, rows, start, stop)
            else:
                for at in range(start, stop):
                    store(scores, (at - start) * WIDTH, load(table, rows[np.uint64(at)] * WIDTH))
                result = quantile_of(scores, stop - start, summary, False)
            if whole:
                offset = profile * (out.strides[0] // out.itemsize) + first
                store(out, offset, load(out, offset) + result * weight)
            else:
                store(scores, 0, result * weight)
                for lane in range(lanes):
                    out[profile, first + lane] += scores[lane]
