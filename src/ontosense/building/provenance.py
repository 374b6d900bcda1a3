"""What an index records of how it was made."""

import hashlib
from pathlib import Path

from msgspec import Struct

from ontosense.errors import some
from ontosense.ontology import DEFAULT_RELATIONS
from ontosense.records import Selection


class Recipe(Struct, frozen=True):
    """The choices that shape an index."""

    relations: tuple[str, ...] = DEFAULT_RELATIONS
    roots: tuple[str, ...] = ()
    skip_terms: tuple[str, ...] = ()
    compose: str = "product"
    selection: Selection = Selection()
    item_prefix: str = ""
    """Take only the items whose ids start so."""
    keep_empty: bool = True
    """Whether an item with no terms stays in the corpus."""


class Source(Struct):
    role: str
    file: str
    release: str
    sha256: str | None
    """None for a pipe. For a folder, over its files' names and checksums."""

    @classmethod
    def from_path(cls, role: str, path: Path, release: str = "") -> "Source":
        return cls(role, path.name or path.resolve().name, release, _checksum(path))


class Unresolved(Struct):
    term: str
    rows: int
    first_line: int


class FileReport(Struct):
    """What became of a file's rows. A record counts once for each of its terms."""

    file: str
    rows: int = 0
    negated: int = 0
    filtered: int = 0
    """Rows whose terms lie outside the roots, or were to be skipped."""
    replaced: dict[str, str] = {}
    unresolved: list[Unresolved] = []

    @property
    def failed(self) -> int:
        return sum(term.rows for term in self.unresolved)


class Provenance(Struct):
    built_by: str
    sources: list[Source]
    options: Recipe
    terms: int
    items: int
    annotations: int
    reports: list[FileReport]
    items_from_text: int
    items_without_terms: list[str]

    def warnings(self) -> list[str]:
        """What a user should know was not taken as given."""
        found = []
        for report in self.reports:
            if report.unresolved:
                listed = some([f"{it.term} (line {it.first_line})" for it in report.unresolved])
                found.append(
                    f"{report.file}: {report.failed:,} of {report.rows:,} rows left out, as their "
                    f"terms are unknown or obsolete: {listed.replace(' (line 0)', '')}."
                )
            if report.replaced:
                listed = some([f"{old} by {new}" for old, new in report.replaced.items()], 3)
                found.append(f"{report.file}: old ids replaced: {listed}.")
        if empty := self.items_without_terms:
            fate = "they score 0" if self.options.keep_empty else "they are left out"
            found.append(f"Items with no terms ({len(empty):,}; {fate}): {some(empty)}.")
        return found


def _checksum(path: Path) -> str | None:
    if path.is_dir():
        files = sorted(file for file in path.rglob("*") if file.is_file())
        listing = "".join(f"{_checksum(file)} {file.relative_to(path)}\n" for file in files)
        return hashlib.sha256(listing.encode(errors="replace")).hexdigest()
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
