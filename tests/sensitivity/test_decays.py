import random
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontosense.corpus import Corpus
from ontosense.ontology import Composed, Hierarchy, assemble
from ontosense.records import Resource, Term
from ontosense.sensitivity import DECAYS
from tests.reference import Reference
from tests.worlds import corpus_of, random_graph, term_id

# Term n's children are 2n + 1 and 2n + 2, so its sibling and its two cousins are known.
BINARY = {0: []} | {term: [(term - 1) // 2] for term in range(1, 31)}


def steps(decay, corpus, query, seed=0):
    annotations, rng = corpus.items.terms.values, np.random.default_rng(seed)
    return list(islice(DECAYS[decay].steps(query, corpus, annotations, rng), 5000))


def test_random_replacement_replaces_one_more_term_at_each_step():
    corpus, query = corpus_of(BINARY, [range(10, 20)]), [3, 1, 2, 4]
    decayed = steps("random", corpus, query)
    assert len(decayed) == 4
    for step, terms in enumerate(decayed, 1):
        assert terms[step:] == query[step:]
        assert terms[:step] == decayed[-1][:step]
    assert len(set(decayed[-1]) & set(range(10, 20))) == 4


def test_replacements_are_drawn_in_proportion_to_their_annotations():
    corpus = corpus_of(BINARY, [[5], [5], [5], [6]])
    drawn = [steps("random", corpus, [1], seed)[0][0] for seed in range(400)]
    assert drawn.count(5) / 400 == pytest.approx(0.75, abs=0.07)


def test_a_query_that_holds_every_annotated_term_stays_as_it_is():
    assert steps("random", corpus_of(BINARY, [[1, 2]]), [1, 2]) == [[1, 2], [1, 2]]


@pytest.mark.parametrize("seed", range(5))
def test_a_term_gives_way_to_a_sibling_then_a_cousin_then_a_parent(seed):
    path = [terms[0] for terms in steps("ancestral", corpus_of(BINARY, [[15]]), [15], seed)]
    assert path[0] == 16
    assert path[1] in (17, 18)
    assert path[2] == 8
    assert path[3] == 3  # The only sibling of 8 is an ancestor of where the term began.
    assert path[4] in (5, 6)
    assert path[-1] == 0


def test_each_term_moves_once_in_a_round():
    decayed = steps("ancestral", corpus_of(BINARY, [[15]]), [15, 29])
    assert decayed[:2] == [[16, 29], [16, 30]]
    assert decayed[-1] == [0, 0]


def test_a_term_without_siblings_gives_way_to_a_parent():
    chain = corpus_of({0: [], 1: [0], 2: [1], 3: [2]}, [[3]])
    assert steps("ancestral", chain, [3]) == [[2], [1], [0]]


def test_a_term_at_a_root_stays_while_the_others_move():
    corpus = corpus_of({0: [], 1: [0], 2: [1], 3: []}, [[2]])
    assert steps("ancestral", corpus, [3, 2]) == [[3, 2], [3, 1], [3, 1], [3, 0]]
    assert steps("ancestral", corpus, [0, 3]) == []


def test_a_cycle_is_left_in_one_step_and_may_be_a_root():
    corpus = corpus_of({0: [1], 1: [0], 2: [1, 3], 3: [2], 4: [3, 4]}, [[4]])
    assert steps("ancestral", corpus, [4]) == [[3], [1]]


@given(st.integers(0, 1000))
def test_every_term_reaches_a_root_on_any_graph(seed):
    rng = random.Random(seed)
    parents = random_graph(rng, 40, cycles=6)
    query, above = rng.sample(range(40), 3), Reference(parents, []).subsumers
    decayed = [query, *steps("ancestral", corpus_of(parents, [query]), query, seed)]
    assert len(decayed) < 5000
    assert all(term in above(top) for term in decayed[-1] for top in above(term))


def test_a_composed_term_moves_by_its_entity():
    corpus = corpus_of(BINARY | {31: []}, [[Composed(15, 31, 2)]])
    path = [terms[0] for terms in steps("ancestral", corpus, [Composed(15, 31, 2)])]
    assert (path[0], path[-1]) == (Composed(16, 31, 2), Composed(0, 31, 2))


def test_terms_stay_within_the_indexes_roots_and_avoid_skipped_ones():
    terms = [Term(term_id(term), parents=list(map(term_id, ups))) for term, ups in BINARY.items()]
    ontology = assemble([Resource("t", terms)], roots=[term_id(3)], skipped=[term_id(16)])
    corpus = Corpus.from_profiles(ontology, Hierarchy.from_ontology(ontology), ["a"], [[15]])
    assert steps("ancestral", corpus, [15]) == [[7], [3]]
