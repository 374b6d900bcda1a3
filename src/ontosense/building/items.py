"""Items while they are being gathered, and the corpus that they become."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ontosense.corpus import Corpus
from ontosense.corpus.frequencies import pooled
from ontosense.ontology import Hierarchy, Ontology, TermKey
from ontosense.records import Frequency

_NONE_STATED: Mapping[TermKey, Frequency] = {}


@dataclass(slots=True)
class Item:
    """Its lists may hold repeats. As sets, those of a million items would take gigabytes."""

    name: str = ""
    texts: list[str] = field(default_factory=list)
    terms: list[TermKey] = field(default_factory=list)
    excluded: list[TermKey] = field(default_factory=list)
    frequencies: list[tuple[TermKey, Frequency]] = field(default_factory=list)
    outside: list[int] = field(default_factory=list)
    """Its terms outside the roots, such as a mode of inheritance."""
    genes: frozenset[str] = frozenset()
    diseases: dict[str, Path] = field(default_factory=dict)
    """A gene's diseases, each with the file that describes it."""


def corpus_of(ontology: Ontology, hierarchy: Hierarchy, items: Mapping[str, Item]) -> Corpus:
    return Corpus.from_profiles(
        ontology,
        hierarchy,
        list(items),
        [item.terms for item in items.values()],
        names=[item.name for item in items.values()],
        excluded=[set(it.excluded) - set(it.terms) if it.excluded else () for it in items.values()],
        frequencies=[_by_term(item.frequencies) for item in items.values()],
    )


def _by_term(reports: Sequence[tuple[TermKey, Frequency]]) -> Mapping[TermKey, Frequency]:
    if len(sole := dict(reports)) == len(reports):
        return sole or _NONE_STATED
    grouped = defaultdict(list)
    for key, report in reports:
        grouped[key].append(report)
    return {key: pooled(own) for key, own in grouped.items()}
