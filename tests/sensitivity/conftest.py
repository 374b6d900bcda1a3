import random

import pytest

from ontosense.sensitivity import StudyOptions, run_study
from tests.worlds import corpus_of, random_graph, random_profiles


@pytest.fixture(scope="session")
def world():
    """Parents and profiles: several roots, some cycles, and items of 0 to 12 terms."""
    rng = random.Random(1)
    return random_graph(rng, 150, cycles=3), random_profiles(rng, 150, 40, [0, 1, 3, 4, 6, 9, 12])


@pytest.fixture(scope="session")
def corpus(world):
    return corpus_of(*world)


@pytest.fixture(scope="session")
def study(corpus):
    """The paper's methods and decays."""
    return run_study(corpus, StudyOptions(sizes=[4, 8]))
