import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from ontosense.similarity import METRICS, aggregations, scorer_for, sweeps
from tests.reference import Reference
from tests.worlds import corpus_of, random_graph, random_profiles

PAIRWISE = ("all-pairs", "best-pairs", "best-pairs-symmetric")
SUMMARIES = ("mean", "median", "max", "p80", "p0", "p33.3")
METHODS = [
    *(f"{m}:{a}:{s}" for m in METRICS for a in PAIRWISE for s in SUMMARIES),
    *(f"{metric}:best-pairs-pooled" for metric in METRICS),
    "phrank",
    "phenodigm",
    "jaccard:groupwise",
    "resnik:groupwise",
]
ONE_OF_EACH_PATH = [
    *(f"lin:{a}:{s}" for a in PAIRWISE for s in ("mean", "p80")),
    *("wang:best-pairs-pooled", "wang:all-pairs:p80", "graphic:best-pairs-symmetric:mean"),
    *("phenodigm", "phrank", "resnik:groupwise"),
]


def assert_agrees(parents, items, queries, methods):
    part_of = {(term, up) for term, ups in parents.items() for up in ups if (term + up) % 3 == 0}
    corpus, reference = corpus_of(parents, items, part_of), Reference(parents, items, part_of)
    profiles = corpus.profiles_of(queries)
    for method in methods:
        found = scorer_for(method).scores(profiles, corpus.profiles)
        assert_allclose(found, reference.scores(method, queries, items), 1e-6, 1e-5, err_msg=method)


@settings(max_examples=15)
@given(st.integers(), st.integers(1, 60), st.integers(1, 8), st.integers(0, 3))
def test_every_method_agrees_with_its_definition(seed, terms, items, cycles):
    rng = random.Random(seed)
    parents = random_graph(rng, terms, cycles=cycles)
    profiles = random_profiles(rng, terms, items, [0, 1, 2, 5, 17])
    assert_agrees(parents, profiles, random_profiles(rng, terms, 3, [1, 3, 16, 33]), METHODS)


@settings(max_examples=8)
@given(st.integers())
def test_terms_with_dozens_of_parents_agree_with_the_definition(seed):
    """Such rows of a sweep take many steps, as those of composed terms do."""
    rng = random.Random(seed)
    parents = {term: rng.sample(range(30), 25) if term >= 30 else [] for term in range(60)}
    items, queries = ([rng.sample(range(30, 60), size) for size in (1, 4, 20)] for _ in range(2))
    sweep = corpus_of(parents, items).profiles.sweep
    assert len(sweep.steps) > sweeps._LONG_ROW * len(sweep.facts)
    assert_agrees(parents, items, queries, ["resnik:best-pairs:mean", "jaccard:all-pairs:mean"])


@pytest.mark.parametrize("metric", METRICS)
def test_profiles_of_1_to_300_terms_agree_with_the_definition(metric):
    rng = random.Random(metric)
    parents = random_graph(rng, 320)
    items = [rng.sample(range(320), size) for size in (1, 2, 15, 16, 17, 64, 300)]
    queries = [rng.sample(range(320), size) for size in (1, 31, 300)]
    summaries = SUMMARIES if metric in ("resnik", "lin") else ("mean", "p80")
    methods = [f"{metric}:{a}:{s}" for a in PAIRWISE for s in summaries]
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
        found[::7], Reference(parents, items).scores(method, items[::7], items), 1e-6, 1e-5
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


@settings(max_examples=10)
@given(st.integers(), st.integers(1, 40), st.booleans(), st.sampled_from(["", "@nats", "@bits"]))
def test_each_kind_of_ic_agrees_with_its_definition(seed, terms, intrinsic, unit):
    rng = random.Random(seed)
    parents = random_graph(rng, terms, cycles=1)
    items, queries = (random_profiles(rng, terms, 5, [1, 2, 5]) for _ in range(2))
    linked = {end for term in parents for up in parents[term] if up != term for end in (term, up)}
    counted = [[term] for term in linked] if intrinsic else items
    reference = Reference(parents, counted, base={"@nats": math.e, "@bits": 2}.get(unit))
    corpus, marks = corpus_of(parents, items), "@intrinsic" * intrinsic + unit
    for method in METHODS:
        metric, colon, rest = method.partition(":")
        if metric not in ("jaccard", "wang") and not rest.endswith(("max", "p0", "p33.3")):
            scorer = scorer_for(metric + marks + colon + rest)
            found = scorer.scores(corpus.profiles_of(queries), corpus.profiles)
            expected = reference.scores(method, queries, items)
            assert_allclose(found, expected, 1e-6, 1e-5, err_msg=scorer.name)
            assert found.max() <= scorer.ceiling(corpus.profiles) + 1e-5, scorer.name


def test_no_score_is_nan_in_a_corpus_of_one_item():
    corpus = corpus_of({0: [], 1: [0], 2: []}, [[1]])
    for method in METHODS:
        scores = scorer_for(method).scores(corpus.profiles_of([[0], [1, 2]]), corpus.profiles)
        assert np.isfinite(scores).all(), method
