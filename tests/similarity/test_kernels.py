import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from ontosense.similarity import METRICS, aggregations, scorer_for
from tests.reference import Reference
from tests.worlds import corpus_of, random_graph, random_profiles

PAIRWISE = ("all-pairs", "best-pairs", "best-pairs-symmetric")
SUMMARIES = ("mean", "median", "max", "p80", "p0", "p33.3")
METHODS = [
    *(f"{m}:{a}:{s}" for m in METRICS for a in PAIRWISE for s in SUMMARIES),
    "jaccard:groupwise",
    "resnik:groupwise",
]
ONE_OF_EACH_PATH = [f"lin:{a}:{s}" for a in PAIRWISE for s in ("mean", "p80")] + METHODS[-1:]


def assert_agrees(parents, items, queries, methods):
    corpus, reference = corpus_of(parents, items), Reference(parents, items)
    profiles = corpus.profiles_of(queries)
    for method in methods:
        found = scorer_for(method).scores(profiles, corpus.profiles)
        assert_allclose(found, reference.scores(method, queries, items), 0, 1e-5, err_msg=method)


@settings(max_examples=15)
@given(st.integers(), st.integers(1, 60), st.integers(1, 8), st.integers(0, 3))
def test_every_method_agrees_with_its_definition(seed, terms, items, cycles):
    rng = random.Random(seed)
    parents = random_graph(rng, terms, cycles=cycles)
    profiles = random_profiles(rng, terms, items, [0, 1, 2, 5, 17])
    assert_agrees(parents, profiles, random_profiles(rng, terms, 3, [1, 3, 16, 33]), METHODS)


@pytest.mark.parametrize("metric", METRICS)
def test_profiles_of_1_to_300_terms_agree_with_the_definition(metric):
    rng = random.Random(metric)
    parents = random_graph(rng, 320)
    items = [rng.sample(range(320), size) for size in (1, 2, 15, 16, 17, 64, 300)]
    queries = [rng.sample(range(320), size) for size in (1, 31, 300)]
    methods = [method for method in METHODS if method.startswith(metric) and ":p0" not in method]
    assert_agrees(parents, items, queries, methods)


@settings(max_examples=12)
@given(st.integers(), st.sampled_from([1, 2, 16, 17, 40]), st.sampled_from([1, 16, 17, 50]))
def test_the_number_of_queries_and_items_changes_no_score(seed, queries, items):
    """Their numbers decide which side goes in lanes, and which kernel runs."""
    rng = random.Random(seed)
    parents = random_graph(rng, 80)
    profiles = random_profiles(rng, 80, items, [0, 1, 4, 9, 20])
    assert_agrees(
        parents, profiles, random_profiles(rng, 80, queries, [1, 5, 18]), ONE_OF_EACH_PATH
    )


@pytest.fixture(scope="module")
def world():
    rng = random.Random(0)
    parents, items = random_graph(rng, 150), random_profiles(rng, 150, 101, [0, 1, 5, 20])
    return parents, items, corpus_of(parents, items)


@pytest.mark.parametrize("method", ONE_OF_EACH_PATH)
def test_a_corpus_against_itself_agrees_with_the_definition(world, method):
    parents, items, corpus = world
    found = scorer_for(method).scores(corpus.profiles, corpus.profiles)
    assert_allclose(
        found[::7], Reference(parents, items).scores(method, items[::7], items), 0, 1e-5
    )


@pytest.mark.parametrize("method", ONE_OF_EACH_PATH)
@pytest.mark.parametrize("queries", [1, 9, 101])
def test_threads_and_tiles_change_nothing(world, method, queries, monkeypatch):
    corpus, scorer = world[2], scorer_for(method)
    monkeypatch.setenv("ONTOSENSE_THREADS", "1")
    expected = scorer.scores(corpus.profiles.slice(3, 3 + queries), corpus.profiles)
    monkeypatch.setenv("ONTOSENSE_THREADS", "5")
    monkeypatch.setattr(aggregations, "_WORTH_A_THREAD", 0)
    monkeypatch.setattr(aggregations, "_TABLE_CELLS", 1)
    with ThreadPoolExecutor(3) as pool:
        rows = corpus.profiles.slice(3, 3 + queries)
        for found in pool.map(lambda _: scorer.scores(rows, corpus.profiles), range(3)):
            assert_array_equal(found, expected)


def test_no_score_is_nan_in_a_corpus_of_one_item():
    corpus = corpus_of({0: [], 1: [0], 2: []}, [[1]])
    for method in METHODS:
        scores = scorer_for(method).scores(corpus.profiles_of([[0], [1, 2]]), corpus.profiles)
        assert np.isfinite(scores).all(), method
