"""What is kept on disk: an index's generations, and files that appear whole or not at all."""

from ontosense.store.files import (
    is_full_disk,
    needing_room,
    put_in_place,
    read_checked,
    replacing,
    write_checked,
)
from ontosense.store.generations import (
    FORMAT_VERSION,
    MANIFEST,
    Generation,
    Part,
    check_destination,
    is_index,
)

__all__ = [
    "FORMAT_VERSION",
    "MANIFEST",
    "Generation",
    "Part",
    "check_destination",
    "is_full_disk",
    "is_index",
    "needing_room",
    "put_in_place",
    "read_checked",
    "replacing",
    "write_checked",
]
