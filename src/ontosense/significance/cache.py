"""Noise, computed on first need and kept in memory and on disk, outside the index."""

from contextlib import suppress
from pathlib import Path

import numpy as np
from xxhash import xxh3_128

from ontosense.arrays import Ragged
from ontosense.corpus import Profiles
from ontosense.significance.draws import NOISE_MODELS, RANDOM_QUERIES
from ontosense.significance.noise import Candidates, Noise
from ontosense.similarity import Scorer
from ontosense.store import read_checked, write_checked
from ontosense.workers import shared_cache

_ALGORITHM = 5
"""Raise this when a change alters the random queries, their scores or their file."""
_WORTH_A_FILE = 2000
"""Shorter lists of candidates are quick to do, and a pipeline has a new one for each patient."""


class NoiseCache:
    """The noise of one corpus. `digest` must change whenever its scores could."""

    def __init__(self, corpus: Profiles, digest: str, folder: Path) -> None:
        self._corpus = corpus
        self._digest = digest
        self._folder = folder
        self.get = shared_cache(self._get, 64)
        self._draw = shared_cache(
            lambda model, size, seed: NOISE_MODELS[model](corpus.terms, size, RANDOM_QUERIES, seed),
            64,
        )

    def _get(
        self, scorer: Scorer, size: int, candidates: Candidates, model: str, seed: int
    ) -> Noise | None:
        """None if the corpus is too small to draw queries of this size from."""
        key = xxh3_128(repr((_ALGORITHM, self._digest, scorer.name, size, model, seed)).encode())
        key.update(candidates.numbers.data)
        if candidates.kin is not None:
            key.update(candidates.kin.values.data)
        path = self._folder / f"{key.hexdigest()}.noise"
        lasting = scorer.lasting and len(candidates.numbers) >= min(
            _WORTH_A_FILE, len(self._corpus)
        )
        if lasting and (noise := self._load(path, scorer, size)):
            return noise
        draw = self._draw(model, size, seed)
        if draw is None:
            return None
        noise = Noise.from_draw(scorer, draw, candidates)
        if not lasting:
            return noise
        arrays = noise.best, noise.sources, noise.queries.terms.values, noise.queries.weights
        with suppress(OSError):  # With nowhere to write, the next process works it out again.
            self._folder.mkdir(parents=True, exist_ok=True)
            write_checked(path, b"".join(it.data for it in arrays if it is not None))
        return noise

    def _load(self, path: Path, scorer: Scorer, size: int) -> Noise | None:
        if (content := read_checked(path)) is None:
            return None
        ends = np.cumsum([1, 1, size]) * RANDOM_QUERIES
        best, sources, terms, weights = np.split(np.frombuffer(content, np.int32), ends)
        queries = Profiles(
            self._corpus.information,
            Ragged(np.arange(RANDOM_QUERIES + 1) * size, terms),
            weights=weights.view(np.float32) if len(weights) else None,
        )
        return Noise(scorer, queries, sources, best.view(np.float32))
