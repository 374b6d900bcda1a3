"""The untrained default, which weighs the kind of name that matched against the context.

The paper found names of several words seldom wrong, and single words often. The weights below are
log-odds in that spirit: round numbers, one set for every ontology. docs/senses.md measures them.
"""

import numpy as np

from ontosense.arrays import Doubles
from ontosense.senses.measures import Overlap, ratio
from ontosense.senses.thresholds import Mask
from ontosense.text.candidates import Candidates
from ontosense.text.lexicon import ACRONYM, DERIVED, IN_PLURAL, LABEL, LOOSE, SCOPE
from ontosense.text.words import PLURAL

PASS_MARK = 0.5

_BASE = 0.8
_FIT = 3.0
_PROMINENCE = 0.3
"""A term with many neighbours and much said of it is the likelier sense."""
_OTHER_NUMBER = 0.6
"""Singular for plural, or the reverse: morphine is the drug, and morphines are a class."""

_SCOPE_DOUBTS = np.array([0.0, 0.1, 0.6, 0.7, 1.0])
"""For a label, and for exact, narrow, broad and related synonyms."""
_ONE_WORD_SYNONYM, _REWORDED, _ADJECTIVE, _ACRONYM = 0.6, 1.2, 0.5, 0.2
_TYPICAL_LENGTH, _GREATEST_LENGTH = 600, 3000
"""Tokens in a document: where doubts count at face value, and where they stop growing."""

_ENOUGH_TO_CHOOSE, _ENOUGH_FOR_ACRONYM = 2, 30
"""Other stems in a context, from which its silence counts against a candidate."""


def plausibility(candidates: Candidates, overlap: Overlap) -> Doubles:
    """A score from 0 to 1. A label that has no rival passes in any context."""
    passage, matches, sources = candidates.passage, candidates.matches, candidates.sources
    kinds = matches.kinds
    single = candidates.single_words[sources]
    plural = passage.flags[matches.lasts[sources]] & PLURAL > 0
    same_number = plural == (kinds & IN_PLURAL > 0)
    others = overlap.a_stems - overlap.own_stems

    doubt = (
        _SCOPE_DOUBTS[kinds & SCOPE]
        + _ONE_WORD_SYNONYM * (single & (kinds & SCOPE != LABEL))
        + _REWORDED * (kinds & LOOSE > 0)
        + _ADJECTIVE * (kinds & DERIVED > 0)
        + _ACRONYM * (kinds & ACRONYM > 0)
    )
    # Every word of a query or a note is meant; a long text holds doubtful names by chance.
    lengths = np.diff(passage.bounds)[passage.documents_of(matches.firsts)]
    doubt *= np.sqrt(np.minimum(lengths, _GREATEST_LENGTH) / _TYPICAL_LENGTH)
    log_odds = (
        _BASE
        + _FIT * np.sqrt(_fit(overlap))
        + _PROMINENCE * np.log1p(overlap.b_stems)
        - _OTHER_NUMBER * ~same_number
        - doubt
    )
    scores: Doubles = 1 / (1 + np.exp(-log_odds))

    rivals = np.bincount(candidates.span_of, same_number)[candidates.span_of] > 1
    needs_support: Mask = (rivals & single & (others >= _ENOUGH_TO_CHOOSE)) | (
        (kinds & ACRONYM > 0) & (others >= _ENOUGH_FOR_ACRONYM)
    )
    scores[needs_support & (overlap.support == 0)] *= PASS_MARK
    scores[candidates.proper_names] = 0
    return scores


def _fit(overlap: Overlap) -> Doubles:
    """The cosine, less the mention's own words, which every one of its candidates has."""
    squares = np.maximum(overlap.b_squares - overlap.own_squares, 0)
    return ratio(overlap.support, np.sqrt(overlap.a_squares * squares))
