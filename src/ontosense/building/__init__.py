"""From files to an index: ontology, lexicon, the items' profiles, then information content."""

from ontosense.building.provenance import FileReport, Provenance, Recipe, Source
from ontosense.building.steps import STEPS, build

__all__ = ["STEPS", "FileReport", "Provenance", "Recipe", "Source", "build"]
