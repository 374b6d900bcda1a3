"""The diseases, genes, taxa or tools of an index."""

from dataclasses import dataclass

from ontosense.arrays import Lookup, Ragged, Strings
from ontosense.errors import InputError, QueryError, did_you_mean, some


@dataclass(frozen=True, eq=False)
class Items:
    """An item's number is the rank of its id."""

    ids: Strings
    names: Strings
    terms: Ragged
    """Each item's profile, sorted."""
    excluded: Ragged
    """The terms that each item is said not to have."""
    by_id: Lookup
    by_name: Lookup

    def __len__(self) -> int:
        return len(self.ids)

    def find(self, id: str) -> int | None:
        return self.by_id.one(id.strip(), self.ids)

    def named(self, name: str) -> int | None:
        found = self.by_name[name]
        if len(found) > 1:
            choices = some([self.ids[item] for item in found])
            raise QueryError(f"{name!r} is the name of several items: {choices}. Give an id.")
        return found[0] if found else None

    def number(self, text: str) -> int:
        """The item with this id, else this name; else an error that names the nearest."""
        if (item := self.find(text)) is None and (item := self.named(text)) is None:
            hint = did_you_mean(text, [*self.ids, *self.names])
            raise InputError(f"{text} is not an item of this index.{hint}")
        return item
