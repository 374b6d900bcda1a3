"""Test every subsumer of a set of items for over-representation."""

from collections.abc import Iterable

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from ontosense.arrays import Doubles, Longs
from ontosense.corpus import Corpus
from ontosense.enrichment.folding import folded
from ontosense.enrichment.lists import LeftOut, counted
from ontosense.enrichment.statistics import Tally
from ontosense.errors import InputError, QueryError
from ontosense.frames import Table, Tabular

DEFAULT_FDR = 0.05


class Enriched(Struct):
    term: str
    name: str
    count: int
    """How many of the items have the term, or one under it."""
    size: int
    """How many items were counted."""
    background_count: int
    background_size: int
    fold_enrichment: float
    p_value: float
    fdr: float
    items: list[str]
    folded: "list[Enriched]" = []
    """Its near-duplicates, which pass too."""


class Enrichment(Struct, Tabular):
    terms: list[Enriched]
    """Lowest p first."""
    size: int
    background_size: int
    tested: int
    """How many terms the background has, over which the FDR is controlled."""
    left_out: LeftOut
    left_out_of_background: LeftOut
    aspect: str | None = None
    releases: dict[str, str] = {}

    def table(self) -> Table:
        """A row for each term. A near-duplicate follows its representative, and names it."""
        fields = Enriched.__struct_fields__[:-2]
        rows = [
            [*astuple(it)[:-2], None if it is term else term.term, self.aspect, it.items]
            for term in self.terms
            for it in (term, *term.folded)
        ]
        return Table([*fields, "folded_into", "aspect", "items"], rows)


def enrich(
    corpus: Corpus,
    entries: Iterable[str],
    background: Iterable[str] | None = None,
    fdr: float = DEFAULT_FDR,
    fold: bool = True,
) -> Enrichment:
    """The terms whose false discovery rate is at most `fdr`. The background is the corpus."""
    if not 0 < fdr <= 1:
        raise InputError(f"the FDR must be above 0 and at most 1, not {fdr:g}.")
    if not len(corpus.items):
        raise InputError("this index has no items. Build one with --items.")
    allowed, not_allowed, everyone = None, LeftOut(), Tally.from_corpus(corpus.information)
    if background is not None:
        allowed, not_allowed = _usable(corpus, background, None, "the background")
        everyone = Tally.from_profiles(corpus.profiles.take(allowed))
    numbers, left_out = _usable(corpus, entries, allowed, "the list")
    profiles = corpus.profiles.take(numbers)
    chosen = Tally.from_profiles(profiles)
    p_values = chosen.p_values(everyone)
    rates = everyone.rates(p_values)
    passes, closures = (rates <= fdr) & (chosen.counts > 0), profiles.closures
    passing = best_first(corpus, np.flatnonzero(passes), p_values)
    holders = closures.where(passes[closures.values]).inverted(len(corpus.hierarchy))
    ids = [corpus.items.ids[item] for item in numbers.tolist()]

    def described(term: int, similar: Iterable[int] = ()) -> Enriched:
        key = corpus.hierarchy.key(term)
        count, known = chosen.counts.item(term), everyone.counts.item(term)
        return Enriched(
            *(corpus.ontology.id_of(key), corpus.ontology.name_of(key)),
            *(count, chosen.size, known, everyone.size),
            count * everyone.size / (known * chosen.size),
            *(p_values.item(term), rates.item(term)),
            [ids[place] for place in holders[term].tolist()],
            list(map(described, similar)),
        )

    groups = folded(corpus.hierarchy, passing, holders) if fold else {it: [] for it in passing}
    terms = [described(*group) for group in groups.items()]
    tested = int(np.count_nonzero(everyone.counts))
    return Enrichment(terms, chosen.size, everyone.size, tested, left_out, not_allowed)


def best_first(corpus: Corpus, terms: Longs, *p_values: Doubles) -> list[int]:
    """By each p-value in turn. Of equals, the more specific term comes first."""
    hierarchy = corpus.hierarchy
    depths = np.array([hierarchy.depth(hierarchy.key(term)) for term in terms.tolist()], int)
    keys = [-depths, -corpus.information.ic[terms], *(it[terms] for it in reversed(p_values))]
    return list(terms[np.lexsort(keys)].tolist())


def _usable(
    corpus: Corpus, entries: Iterable[str], allowed: Longs | None, what: str
) -> tuple[Longs, LeftOut]:
    numbers, left_out = counted(corpus.items, entries, allowed)
    if len(numbers):
        return numbers, left_out
    if not (reasons := left_out.reasons()):
        raise QueryError(f"{what} is empty. Give items' ids or names.")
    hint = ""
    if left_out.unknown:
        first = left_out.unknown[0]
        is_term = corpus.ontology.find(first)
        doubt = " Is --index right? Of a table, --id-column chooses another column."
        hint = f" {first} is a term, where an item is needed." if is_term else doubt
    raise QueryError(f"nothing in {what} can be counted: {'; '.join(reasons)}.{hint}")
