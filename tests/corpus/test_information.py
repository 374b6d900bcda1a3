import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.reference import Reference
from tests.worlds import corpus_of, random_graph, random_profiles

CHAIN = {0: [], 1: [0], 2: [1], 3: [0]}


@given(st.integers(), st.integers(1, 50), st.integers(0, 12), st.integers(0, 3))
def test_ic_depth_and_closures_agree_with_their_definitions(seed, size, items, cycles):
    rng = random.Random(seed)
    parents = random_graph(rng, size, cycles=cycles)
    profiles = random_profiles(rng, size, items, [0, 1, 3, 8])
    corpus, reference = corpus_of(parents, profiles), Reference(parents, profiles)
    for term, (ic, depth, _) in enumerate(corpus.information.facts):
        assert (ic, depth) == pytest.approx((reference.ic(term), reference.beta(term)), abs=1e-6)
        assert all(corpus.information.ic[parent] <= ic for parent in parents[term])
    closures = corpus.profiles.closures.tolist()
    assert list(map(sorted, closures)) == [sorted(reference.closure(it)) for it in profiles]


def test_an_item_annotated_to_parent_and_child_counts_once():
    assert corpus_of(CHAIN, [[1, 2, 2], [3]]).counts.frequency.tolist() == [2, 1, 1, 1]


def test_an_item_with_no_terms_does_not_count_towards_ic():
    assert corpus_of(CHAIN, [[1], [1], [3], [3], []]).information.ic.tolist() == [0, 0.5, 1, 0.5]
