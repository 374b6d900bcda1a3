"""What is expected of each item's patients, where more is known than its own terms."""

from dataclasses import dataclass

from ontosense.arrays import Floats, Ints, Ragged

MAPPED = "mapped"
"""The name of the part."""


@dataclass(frozen=True, eq=False)
class Expectations:
    """For the `likelihood` method alone. It is worked out when the index is built."""

    subsumers: Ragged
    """The subsumers at which each item has mass."""
    masses: Floats
    """In the order of `subsumers.values`."""
    totals: Floats
    """The mass of all items together, at or under each term."""
    priors: Floats
    """What each item gets before any term is seen."""
    noise: float | None = None
    """The share of a query's terms that have nothing to do with its item, if not the usual one."""


@dataclass(frozen=True, eq=False)
class Mapped:
    """The terms that mappings lead from, kept so that `train` can work expectations out again."""

    terms: Ints
