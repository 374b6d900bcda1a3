"""Whether a score beats chance: random queries, their scores, and p-values from those."""

from ontosense.significance.cache import NoiseCache
from ontosense.significance.draws import NOISE_MODELS, RANDOM_QUERIES, draw_independent
from ontosense.significance.noise import ALPHA, Candidates, Noise, tile_scores

__all__ = [
    "ALPHA",
    "NOISE_MODELS",
    "RANDOM_QUERIES",
    "Candidates",
    "Noise",
    "NoiseCache",
    "draw_independent",
    "tile_scores",
]
