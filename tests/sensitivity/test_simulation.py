from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from ontosense.arrays import Ragged
from ontosense.sensitivity import StudyOptions
from ontosense.sensitivity.simulation import Simulation, permuted, sampled
from tests.reference import Reference
from tests.worlds import corpus_of


def ragged(rows):
    return Ragged.from_rows([sorted(row) for row in rows])


@given(st.lists(st.sets(st.integers(0, 7), min_size=1), min_size=1), st.integers(0, 9))
def test_permuting_keeps_every_size_and_count_with_distinct_terms(rows, seed):
    after = permuted(ragged(rows), np.random.default_rng(seed)).tolist()
    assert [len(set(row)) for row in after] == [len(row) for row in rows]
    assert all(row == sorted(row) for row in after)
    assert Counter(term for row in after for term in row) == Counter(
        term for row in rows for term in row
    )


def test_permuting_leaves_no_more_terms_in_place_than_chance():
    before = Ragged.from_matrix(np.arange(2000).reshape(100, 20))
    after = permuted(before, np.random.default_rng(0))
    assert np.mean(after.values // 20 == after.owners) < 0.02


def test_every_possible_database_is_about_as_likely():
    before, random = ragged([[0, 1], [0], [2]]), np.random.default_rng(0)
    seen = Counter(tuple(permuted(before, random).values) for _ in range(500))
    assert len(seen) == 5
    assert min(seen.values()) > 70


def test_a_sample_is_distinct_items_that_have_terms():
    corpus = corpus_of({term: [] for term in range(20)}, [[term] for term in range(20)] + [[]] * 20)
    drawn = [sampled(corpus, StudyOptions(sizes=[1], sample=10, seed=seed)) for seed in (0, 0, 1)]
    assert len(set(drawn[0].values)) == len(drawn[0]) == 10
    assert drawn[0].tolist() == drawn[1].tolist() != drawn[2].tolist()


def test_items_of_exactly_the_size_are_taken_as_they_are(corpus):
    profiles = ragged([range(3), range(5), range(1, 4), range(2), range(2, 5)])
    simulation = Simulation.from_profiles(corpus, profiles, 3, StudyOptions(queries=3))
    assert sorted(simulation.originals) == [0, 2, 4]
    assert simulation.database.terms.tolist() == profiles.tolist()


def test_larger_items_are_cut_down_in_the_database_too(corpus):
    profiles = ragged([range(9), range(3), range(5), range(2), range(10, 16)])
    simulation = Simulation.from_profiles(corpus, profiles, 3, StudyOptions(queries=3))
    database = simulation.database.terms
    assert database.sizes.tolist() == [9, 3, 3, 2, 3]
    assert set(database[4]) < set(range(10, 16))
    assert simulation.queries == [database[item].tolist() for item in simulation.originals]


def test_information_content_is_that_of_the_simulated_database(world, corpus):
    options = StudyOptions(sizes=[2], sample=12)
    profiles = permuted(sampled(corpus, options), np.random.default_rng(0))
    database = Simulation.from_profiles(corpus, profiles, 2, options).database
    reference = Reference(world[0], database.terms.tolist())
    expected = [reference.ic(term) for term in range(len(world[0]))]
    np.testing.assert_allclose(database.information.ic, expected, atol=1e-6)
