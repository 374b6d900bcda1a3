"""Score a query against the items, rank them, and hold the best against noise."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ontosense.annotation import Mention
from ontosense.arrays import Floats
from ontosense.corpus import Corpus
from ontosense.errors import InputError, QueryError, choose
from ontosense.ontology import TermKey
from ontosense.records import Failure, Record
from ontosense.search.queries import Query, QueryReader
from ontosense.search.ranking import ranked
from ontosense.significance import ALPHA, NOISE_MODELS, Candidates, Noise, NoiseCache
from ontosense.similarity import Match, Method, best_matches, scorer_for

Verdict = Literal["above noise", "within noise", "cannot tell"]


@dataclass(frozen=True, slots=True)
class SearchOptions:
    method: str = "resnik:best-pairs:mean"
    top: int = 10
    among: tuple[str, ...] | None = None
    noise: str | None = None
    """`terms`, or `items`, which is the default with `among`."""
    seed: int = 0
    explain: bool = False

    def __post_init__(self) -> None:
        Method.parse(self.method)
        if self.noise is not None:
            choose(self.noise, NOISE_MODELS, "noise")
        if self.top < 1:
            raise InputError(f"top must be 1 or more, not {self.top}.")
        if self.seed < 0:
            raise InputError(f"the seed must be 0 or more, not {self.seed}.")


class Hit(Struct, omit_defaults=True):
    """The p-values are None where the corpus is too small to draw random queries from."""

    rank: int
    id: str
    name: str
    score: float
    p_value: float | None
    p_adjusted: float | None
    above_noise: bool
    matches: list[Match] | None = None


class SearchResult(Struct, omit_defaults=True):
    id: str
    terms: list[str]
    excluded: list[str]
    method: str
    noise_threshold: float | None
    verdict: Verdict
    note: str
    """The verdict in words."""
    hits: list[Hit]
    replaced: dict[str, str] = {}
    """The current id for each old one in the query."""
    skipped: list[str] = []
    items: list[str] = []
    """The items whose profiles the query was read as."""
    mentions: list[Mention] = []
    """How the query's free text was read."""
    expected: str | None = None


class Searcher:
    def __init__(self, corpus: Corpus, noise: NoiseCache) -> None:
        self._corpus = corpus
        self._noise = noise
        self.candidates = lru_cache(maxsize=8)(self._candidates)

    def _candidates(self, among: tuple[str, ...] | None) -> Candidates:
        items, profiles = self._corpus.items, self._corpus.profiles
        if not len(items):
            raise InputError("this index has no items to search. Build one with --items.")
        if among is None:
            return Candidates(np.arange(len(items), dtype=np.int32), profiles)
        if not among:
            raise InputError("the list of items to search among is empty.")
        numbers = np.unique(np.array([items.number(id) for id in among], np.int32))
        return Candidates(numbers, profiles.take(numbers))

    def search(
        self, query: Query, reader: QueryReader, options: SearchOptions, exclude: Iterable[str]
    ) -> SearchResult:
        corpus, scorer = self._corpus, scorer_for(options.method)
        candidates = self.candidates(options.among)
        reading = reader.read(query, exclude)
        record = query if isinstance(query, Record) else Record("query")
        scores = scorer.scores(corpus.profiles_of([reading.terms]), candidates.profiles)[0]
        model = (options.noise or ("terms" if options.among is None else "items")).strip().lower()
        size = len(reading.terms)
        named = [int(at) for it in reading.items for at in np.flatnonzero(candidates.numbers == it)]
        if size:
            noise = self._noise.get(scorer, size, candidates, model, options.seed)
            ranking = ranked(scores, options.top, named)
        else:  # An item with no terms is still found by its name.
            noise, ranking = None, [(1, place) for place in sorted(set(named))]
        hits = self._hits(scores, ranking, candidates, noise)
        terms = self._by_id(reading.terms)
        if options.explain:
            metric = Method.parse(options.method).metric
            for hit in hits:
                profile = corpus.keys_of(corpus.items.number(hit.id))
                hit.matches = best_matches(corpus, metric, list(terms.values()), profile)
        return SearchResult(
            record.id,
            list(terms),
            list(self._by_id(reading.excluded)),
            scorer.name,
            noise.threshold if noise else None,
            *_verdict(hits, noise, candidates, size, model),
            hits,
            reading.replaced,
            reading.skipped,
            [corpus.items.ids[item] for item in reading.items],
            reading.mentions,
            record.expected,
        )

    def _by_id(self, keys: Iterable[TermKey]) -> dict[str, TermKey]:
        return dict(sorted((self._corpus.ontology.id_of(key), key) for key in keys))

    def _hits(
        self,
        scores: Floats,
        ranking: list[tuple[int, int]],
        candidates: Candidates,
        noise: Noise | None,
    ) -> list[Hit]:
        items = self._corpus.items
        ranks, places = np.array(ranking, np.int64).reshape(-1, 2).T
        numbers, best = candidates.numbers[places], scores[places]
        hits = [
            Hit(rank, items.ids[item], items.names[item], score, None, None, False)
            for rank, item, score in zip(
                ranks.tolist(), numbers.tolist(), best.tolist(), strict=True
            )
        ]
        if noise:
            p_values = noise.p_values(
                best, Candidates(numbers, self._corpus.profiles.take(numbers))
            )
            for hit, p_value, p_adjusted in zip(
                hits, p_values.tolist(), noise.p_adjusted(best).tolist(), strict=True
            ):
                hit.p_value, hit.p_adjusted = p_value, p_adjusted
                hit.above_noise = p_adjusted <= ALPHA
        return hits


def each(
    search: Callable[[Query], SearchResult], queries: Iterable[Query | Failure]
) -> Iterator[SearchResult | Failure]:
    """An answer for every query of a batch. One with no id goes by its place, from 1."""
    for place, query in enumerate(queries, 1):
        if isinstance(query, Failure):
            yield query
            continue
        id = query.id if isinstance(query, Record) else str(place)
        try:
            yield replace(search(query), id=id)
        except QueryError as error:
            yield Failure(id, str(error))


def _verdict(
    hits: list[Hit], noise: Noise | None, candidates: Candidates, size: int, model: str
) -> tuple[Verdict, str]:
    terms = f"{size} term{'s' * (size > 1)}"
    if not size:
        return "cannot tell", "This item has no terms, so nothing can be compared with it."
    if noise is None and model == "items":
        return "cannot tell", (
            "This method cannot tell a match from noise: too few items have "
            f"{terms} to draw random queries from. Try --noise terms."
        )
    if noise is None:
        return "cannot tell", (
            "This method cannot tell a match from noise with so few terms: the corpus is too "
            f"small to draw random queries of {terms} from."
        )
    if not noise.can_be_beaten(candidates):
        return "cannot tell", (
            "This method cannot tell a match from noise with so few terms: random queries of "
            f"{terms} reach the highest score there is. Add terms, or try another method."
        )
    chance = f"1 in {1 / ALPHA:,.0f} random queries of {terms} finds a hit of {noise.threshold:.4f}"
    if above := sum(hit.above_noise for hit in hits):
        return (
            "above noise",
            f"{above} of these hits stand{'s' * (above == 1)} above noise: {chance}.",
        )
    return "within noise", f"No hit stands above noise: {chance} or more."
