"""The five term metrics, for 16 terms at once against every term of a sweep.

Definitions follow Manda and Vision, *On the statistical sensitivity of semantic similarity
metrics*. `shared` is L, the IC of the most informative common subsumer.
"""

import numpy as np

from ontosense.arrays import Floats, Ints, Longs
from ontosense.corpus import Sweep
from ontosense.corpus.kernels import Tree
from ontosense.jit import step
from ontosense.ontology.subsumers import NO_BASE
from ontosense.similarity.lanes import (
    WIDTH,
    Lanes,
    if_at_most,
    load,
    maximum,
    new_rows,
    single,
    store,
)
from ontosense.similarity.methods import METRICS

JACCARD, RESNIK, LIN, JIANG, HRSS = range(len(METRICS))
_IC, _DEPTH, _SIZE = range(3)


@step
def ratio(top: Lanes, bottom: Lanes) -> Lanes:
    return if_at_most(bottom, 0, 0, top / bottom)


@step
def jaccard(common: Lanes, a: Lanes, b: Lanes) -> Lanes:
    """Jaccard (1901): |S(a) ∩ S(b)| / |S(a) ∪ S(b)|, from the sizes of the sets."""
    return ratio(common, a + b - common)


@step
def lin(shared: Lanes, a: Lanes, b: Lanes) -> Lanes:
    """Lin (1998): 2L / (IC(a) + IC(b))."""
    return ratio(2 * shared, a + b)


@step
def jiang(shared: Lanes, a: Lanes, b: Lanes) -> Lanes:
    """Jiang and Conrath (1997), as a similarity: 1 / (1 + IC(a) + IC(b) − 2L)."""
    return 1 / (1 + (a + b - 2 * shared))


@step
def hrss(shared: Lanes, a: Lanes, b: Lanes, beta: Lanes) -> Lanes:
    """Wu et al. (2013): L / (L + β) / (1 + γ), where γ is Jiang and Conrath's distance."""
    return ratio(shared, shared + beta) * jiang(shared, a, b)


@step
def reduce_subsumers(
    counting: bool,
    tree: Tree,
    facts: Floats,
    terms: Ints,
    lanes: Longs,
    sweep: Sweep,
    slots: Ints,
    block: Floats,
) -> None:
    """Fill `block` with L between each row and each lane; or, if `counting`, |S(a) ∩ S(b)|.

    Lane i holds `terms[lanes[i]:lanes[i + 1]]`. `slots` has a zero for each subsumer and one more,
    and is left that way.
    """
    bases, extra_starts, extras = tree
    room = 1
    for at in range(len(terms)):
        room += int(facts[terms[at], _SIZE])
    room = min(room, len(slots))
    # Each subsumer gets a slot: a row of marks with its IC, or 1, in the lanes that it subsumes.
    marks, marked, count = new_rows(room), np.empty(room, np.int32), 1
    store(marks, 0, single(0))
    for lane in range(len(lanes) - 1):
        for at in range(lanes[lane], min(lanes[lane + 1], len(terms))):
            term = terms[at]
            while term != NO_BASE:
                for place in range(extra_starts[term], extra_starts[term + 1]):
                    subsumer = extras[place]
                    if not slots[subsumer + 1]:
                        slots[subsumer + 1], marked[count] = count, subsumer + 1
                        store(marks, count * WIDTH, single(0))
                        count += 1
                    weight = 1 if counting else facts[subsumer, _IC]
                    marks[slots[subsumer + 1] * WIDTH + lane] = weight
                term = bases[term]

    steps = sweep.steps
    store(block, 0, single(0))
    for at in range(len(steps)):
        before, mark = load(block, steps[at, 0] * WIDTH), load(marks, slots[steps[at, 1]] * WIDTH)
        store(block, steps[at, 2] * WIDTH, before + mark if counting else maximum(before, mark))
    for at in range(1, count):
        slots[marked[at]] = 0


@step
def score_terms(
    metric: int, tree: Tree, facts: Floats, terms: Ints, sweep: Sweep, slots: Ints, block: Floats
) -> None:
    """Fill `block` with the score of each of the sweep's rows against up to 16 `terms`."""
    one_each = np.arange(WIDTH + 1)
    reduce_subsumers(metric == JACCARD, tree, facts, terms, one_each, sweep, slots, block)
    if metric == RESNIK:
        return

    own, others = np.zeros((3, WIDTH), np.float32), sweep.facts
    for lane in range(len(terms)):
        for fact in range(3):
            own[fact, lane] = facts[terms[lane], fact]
    ic, depth, size = load(own, _IC * WIDTH), load(own, _DEPTH * WIDTH), load(own, _SIZE * WIDTH)
    for row in range(1, len(others)):
        shared = load(block, row * WIDTH)
        if metric == JACCARD:
            score = jaccard(shared, size, others[row, _SIZE])
        elif metric == LIN:
            score = lin(shared, ic, others[row, _IC])
        elif metric == JIANG:
            score = jiang(shared, ic, others[row, _IC])
        else:
            score = hrss(shared, ic, others[row, _IC], (depth + others[row, _DEPTH]) * 0.5)
        store(block, row * WIDTH, score)
