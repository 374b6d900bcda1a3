"""The untrained default: how far the kind of name is to be trusted, raised by a fitting context.

The paper found that names of several words are seldom wrong, and that single words and acronyms
often are. So each candidate starts from a prior that reflects this, and context does the rest.
"""

import numpy as np

from ontosense.arrays import Doubles
from ontosense.senses.measures import Overlap, ratio
from ontosense.text.candidates import Candidates
from ontosense.text.lexicon import ACRONYM, LOOSE, SCOPE

PASS_MARK = 0.5

_PHRASE, _REWORDED, _WORD, _DERIVED, _ACRONYM = range(5)
_PRIORS = np.array(
    [
        # label, then exact, narrow, broad and related synonyms
        [0.80, 0.79, 0.70, 0.65, 0.65],
        [0.65, 0.64, 0.55, 0.50, 0.50],
        [0.60, 0.59, 0.52, 0.50, 0.50],
        [0.50, 0.50, 0.40, 0.40, 0.40],
        [0.60, 0.59, 0.52, 0.50, 0.50],
    ]
)
_UNSUPPORTED = 0.49
_ENOUGH_STEMS = 3
_ENOUGH_FOR_ACRONYMS = 30


def fit(overlap: Overlap) -> Doubles:
    """The share of a signature's length that the context holds, the mention's own words aside."""
    return np.sqrt(np.minimum(ratio(overlap.support, overlap.b_squares - overlap.own_squares), 1))


def plausibility(candidates: Candidates, overlap: Overlap) -> Doubles:
    """prior + (1 − prior)·fit, from 0 to 1."""
    sources = candidates.sources
    kinds, single = candidates.matches.kinds, candidates.single_words[sources]
    forms = np.where(kinds & ACRONYM, _ACRONYM, _WORD * single + (kinds & LOOSE > 0))
    priors = _PRIORS[forms, kinds & SCOPE]

    # Where a context is long enough to speak for a doubtful name and does not, no sense fits.
    ambiguous = np.diff(candidates.span_starts)[candidates.span_of] > 1
    others = overlap.a_stems - overlap.own_stems
    doubtful = (ambiguous & single & (others >= _ENOUGH_STEMS)) | (
        (forms == _ACRONYM) & (others >= _ENOUGH_FOR_ACRONYMS)
    )
    priors = np.where(doubtful & (overlap.support == 0), np.minimum(priors, _UNSUPPORTED), priors)
    scores: Doubles = priors + (1 - priors) * fit(overlap)
    scores[candidates.proper_names] = 0
    return scores
