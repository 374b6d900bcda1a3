"""Sums over each profile's rows of a table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontosense.arrays import Ints, Longs
from ontosense.jit import kernel


@kernel
def sum_rows(table: NDArray[Any], starts: Longs, rows: Longs) -> Ints:
    """For each profile, the sum of the table's `rows[starts[p]:starts[p + 1]]`."""
    sums = np.zeros((len(starts) - 1, table.shape[1]), np.int32)
    for profile in range(len(sums)):
        total = sums[profile]
        for at in range(starts[profile], starts[profile + 1]):
            row = table[rows[at]]
            for column in range(len(row)):
                total[column] += row[column]
    return sums
