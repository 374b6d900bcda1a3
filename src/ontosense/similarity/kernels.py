"""Kernels that score some profiles, whose terms go in lanes, against a sweep of others."""

import numpy as np

from ontosense.arrays import Doubles, Floats, Ints, Longs
from ontosense.corpus import Sweep
from ontosense.corpus.kernels import Tree
from ontosense.corpus.profiles import Unsigned
from ontosense.jit import kernel, step
from ontosense.similarity.lanes import (
    WIDTH,
    first_lane,
    if_at_most,
    lane_numbers,
    load,
    max_of_lanes,
    maximum,
    new_rows,
    single,
    store,
    transpose,
)
from ontosense.similarity.metrics import score_terms
from ontosense.similarity.summaries import max_of, mean_of, quantile_of


@step
def _padded(count: int) -> int:
    return (count + WIDTH - 1) // WIDTH * WIDTH


@kernel
def match_terms(
    metric: int, tree: Tree, facts: Floats, terms: Ints, owners: Longs, sweep: Sweep, mean: bool
) -> tuple[Floats, Floats]:
    """Two tables for `summarise`: of terms by profiles, and of the sweep's rows by owners.

    The first has each of `terms`' best (or `mean`) score in each of the sweep's profiles. If
    `owners` cuts `terms` into up to 16 profiles, the second has each row's best score in those.
    """
    starts, rows, row_count = sweep.starts, sweep.rows, len(sweep.facts)
    count, height = len(starts) - 1, _padded(len(terms))
    slabs = _padded(count) // WIDTH
    forward = new_rows(slabs * height)
    backward = new_rows(row_count if len(owners) else 0)
    for offset in range(0, len(backward), WIDTH):
        store(backward, offset, single(0))
    block, square = new_rows(row_count), new_rows(WIDTH)
    slots = np.zeros(len(facts) + 1, np.int32)
    lanes = lane_numbers()
    for first in range(0, len(terms), WIDTH):
        score_terms(metric, tree, facts, terms[first : first + WIDTH], sweep, slots, block)
        for slab in range(slabs):
            for lane in range(WIDTH):
                profile = min(slab * WIDTH + lane, count - 1)
                start, stop = starts[profile], starts[profile + 1]
                result = (
                    mean_of(block, rows, start, stop) if mean else max_of(block, rows, start, stop)
                )
                store(square, lane * WIDTH, result)
            transpose(square, forward, (slab * height + first) * WIDTH)
        for owner in range(len(owners) - 1):
            start, stop = owners[owner] - first, owners[owner + 1] - first
            if start < WIDTH and stop > 0:
                owned = if_at_most(start, lanes, if_at_most(stop, lanes, 0, 1), 0)
                target = if_at_most(owner, lanes, if_at_most(lanes, owner, 1, 0), 0)
                for offset in range(0, len(backward), WIDTH):
                    best = max_of_lanes(load(block, offset) * owned) * target
                    store(backward, offset, maximum(load(backward, offset), best))
    return forward.reshape(slabs, height * WIDTH), backward.reshape(1, len(backward))


@kernel
def all_pairs_quantile(
    metric: int,
    tree: Tree,
    facts: Floats,
    own_starts: Longs,
    terms: Ints,
    sweep: Sweep,
    quantile: float,
    out: Floats,
) -> None:
    """Set `out[p, q]` to a quantile of every pair's score, for own profile p and the sweep's q."""
    starts, rows, stride = sweep.starts, sweep.rows, len(sweep.facts) * WIDTH
    longest = 0
    for other in range(len(starts) - 1):
        longest = max(longest, starts[other + 1] - starts[other])
    slots = np.zeros(len(facts) + 1, np.int32)
    for profile in range(len(own_starts) - 1):
        own = terms[own_starts[profile] : own_starts[profile + 1]]
        blocks = new_rows(_padded(len(own)) // WIDTH * len(sweep.facts))
        scores = new_rows(_padded(len(own) * longest) // WIDTH + 2)
        for first in range(0, len(own), WIDTH):
            block = blocks[first // WIDTH * stride :]
            score_terms(metric, tree, facts, own[first : first + WIDTH], sweep, slots, block)
        for other in range(len(starts) - 1):
            count = 0
            for first in range(0, len(own), WIDTH):
                offset, used = first // WIDTH * stride, min(WIDTH, len(own) - first)
                for at in range(starts[other], starts[other + 1]):
                    # Each row overwrites the unused lanes of the one before it.
                    store(scores, count, load(blocks, offset + rows[np.uint64(at)] * WIDTH))
                    count += used
            if count:
                store(scores, count, single(np.inf))
                out[profile, other] = first_lane(quantile_of(scores, count, quantile, True))


@kernel
def groupwise(
    starts: Longs,
    subsumers: Ints,
    ic: Floats,
    weighted: bool,
    holders: tuple[Longs, Unsigned, Doubles],
    out: Floats,
) -> None:
    """Set `out[p, q]` to the weight that two closures share, over the weight of their union."""
    holder_starts, others, totals = holders
    other_totals = totals[1 if weighted else 0]
    shared, row = np.zeros(len(other_totals), np.float64), np.empty(len(other_totals), np.float32)
    for profile in range(len(starts) - 1):
        total = 0.0
        for at in range(starts[profile], starts[profile + 1]):
            subsumer = subsumers[at]
            weight = np.float64(ic[subsumer]) if weighted else 1.0
            total += weight
            if weight > 0 and subsumer + 1 < len(holder_starts):
                for place in range(holder_starts[subsumer], holder_starts[subsumer + 1]):
                    shared[others[np.uint64(place)]] += weight
        for other in range(len(shared)):
            union = total + other_totals[other] - shared[other]
            row[other] = shared[other] / union if union > 0 else 0.0
            shared[other] = 0
        for other in range(len(row)):
            out[profile, other] = row[other]


@kernel
def symmetrise(matrix: Floats, start: int, stop: int) -> None:
    """Add to these rows of a square matrix their mirror image, and mirror the sums."""
    for first in range(start, len(matrix), 2 * WIDTH):  # In squares, to stay in cache.
        for row in range(start, stop):
            for column in range(max(first, row), min(first + 2 * WIDTH, len(matrix))):
                total = matrix[row, column] + matrix[column, row]
                matrix[row, column] = matrix[column, row] = total
