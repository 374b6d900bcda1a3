import numpy as np

from ontosense.arrays import counted


def test_counting_a_run_at_a_time_gives_what_counting_at_once_does():
    random = np.random.default_rng(0)
    values = random.integers(0, 50, 600_000, np.int32)
    weights = random.integers(1, 9, len(values)).astype(np.float32)
    assert counted(values, 60).tolist() == np.bincount(values, minlength=60).tolist()
    assert counted(values, 60, weights).tolist() == np.bincount(values, weights, 60).tolist()
