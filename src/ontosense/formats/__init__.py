"""Reads files into plain records, with ids spelled as each file gives them.

There is one module for each format. A format is known by its content, through one table for each
kind of input: see `resources`, `items`, `definitions` and `id_lists`.
"""

from ontosense.formats.files import packaged
from ontosense.formats.id_lists import read_ids
from ontosense.formats.items import read_items, read_records, release_of
from ontosense.formats.resources import read_resource

__all__ = [
    "packaged",
    "read_ids",
    "read_items",
    "read_records",
    "read_resource",
    "release_of",
]
