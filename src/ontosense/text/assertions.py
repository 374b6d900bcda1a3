"""Whether each mention is present, absent, a relative's or uncertain, and which cue says so.

The rules follow NegEx (Chapman et al. 2001) and ConText (Harkema et al. 2009): a cue reaches
forwards or backwards until its clause ends. Words inside a mention are never a cue.
"""

from typing import NamedTuple

import numpy as np

from ontosense.arrays import Bytes, Ints
from ontosense.jit import hot_step, kernel
from ontosense.text import cues
from ontosense.text.abbreviations import Flags
from ontosense.text.candidates import Mask, longest
from ontosense.text.lexicon import Lexicon
from ontosense.text.tokens import JOINED, NEW_LINE, Passage, Tokeniser
from ontosense.text.words import (
    BOUNDARY,
    BREAK,
    CLOSING,
    COLON,
    COMMA,
    NUMERAL,
    OPENING,
    STOP,
    SYMBOL,
)

PRESENT, ABSENT, FAMILY, UNCERTAIN = range(4)

_ASSERTION_OF = np.full(cues.INERT + 1, PRESENT, np.uint8)
_ASSERTION_OF[[cues.DENIES, cues.NOT, cues.PREFIX, cues.DENIED, cues.SUFFIX]] = ABSENT
_ASSERTION_OF[[cues.DOUBTS, cues.DOUBTED]] = UNCERTAIN
_ASSERTION_OF[[cues.RELATIVE, cues.IN_RELATIVE]] = FAMILY

_MENTION = cues.INERT + 1
_FARTHEST = 100
"""Tokens. No cue reaches further, which keeps time linear."""
_NEAR, _FAR = 2, 5
"""Words that may part a cue, or the last entry of its list, from a mention."""

_Tokens = tuple[Bytes, Flags, Bytes]


class Assertions(NamedTuple):
    """For each span, its assertion and, unless it is present, its cue's first and last tokens."""

    kinds: Bytes
    cue_firsts: Ints
    cue_lasts: Ints


class Cues:
    """The lexicon of cue phrases."""

    def __init__(self, tokeniser: Tokeniser) -> None:
        role_of = {phrase: role for role, phrases in cues.PHRASES.items() for phrase in phrases}
        roles, kinds = np.array(list(role_of.values()), np.int32), np.zeros(len(role_of), np.uint8)
        self._lexicon = Lexicon.from_names(list(role_of), roles, kinds, tokeniser, loose=False)
        self._allowed = np.ones(_MENTION, np.bool_)

    def assertions(self, passage: Passage, firsts: Ints, lasts: Ints, accepted: Mask) -> Assertions:
        """What is asserted of these spans. Only the `accepted` ones hide the cues inside them."""
        roles = np.zeros(len(passage.word_of), np.uint8)
        roles[_tokens_of(firsts[accepted], lasts[accepted])] = _MENTION
        covered = np.concatenate([[0], np.cumsum(roles > 0, dtype=np.int32)])
        found = self._lexicon.find(passage, self._allowed)
        found = found.take(covered[found.lasts + 1] == covered[found.firsts])
        found = found.take(longest(passage, found.firsts, found.lasts, found.kinds > 0))
        sizes = found.lasts - found.firsts + 1
        roles[_tokens_of(found.firsts, found.lasts)] = np.repeat(found.terms, sizes)

        deciding = np.empty(len(firsts), np.int32)
        tokens = (passage.gaps, passage.flags, roles)
        _decide(tokens, firsts, lasts, deciding)
        cued = np.flatnonzero(deciding >= 0)
        cue = np.searchsorted(found.lasts, deciding[cued])
        kinds, (cue_firsts, cue_lasts) = (
            np.zeros(len(firsts), np.uint8),
            np.zeros((2, len(firsts)), np.int32),
        )
        kinds[cued] = _ASSERTION_OF[found.terms[cue]]
        cue_firsts[cued], cue_lasts[cued] = found.firsts[cue], found.lasts[cue]
        return Assertions(kinds, cue_firsts, cue_lasts)


def _tokens_of(firsts: Ints, lasts: Ints) -> Ints:
    """Every token of every run, in order."""
    sizes = lasts - firsts + 1
    tokens: Ints = np.repeat(lasts + 1 - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return tokens


@hot_step
def _ends_clause(tokens: _Tokens, token: int) -> bool:
    gaps, flags, roles = tokens
    if flags[token] & BREAK:
        return True
    if roles[token] != cues.TURN:
        return False
    return not (gaps[token + 1] == JOINED and flags[token + 1] & NUMERAL)  # The point in 2.5.


@hot_step
def _line_ends_clause(tokens: _Tokens, token: int) -> bool:
    """Whether a line ends with `token`, and is not one that was merely wrapped or heads a list."""
    gaps, flags, roles = tokens
    if gaps[token + 1] != NEW_LINE:
        return False
    if token and roles[token] == cues.DENIES and flags[token - 1] & COLON:
        return True  # "Fever: no"
    unfinished = flags[token] & STOP and not flags[token] & (NUMERAL | CLOSING)
    return not (
        unfinished or roles[token] == cues.DENIES or cues.AND <= roles[token + 1] <= cues.OR
    )


@hot_step
def _in_list(tokens: _Tokens, first: int, last: int) -> bool:
    """Whether a mention after a comma goes on a list, unlike that in "no pits, a deep dimple".

    It does if it follows a separator at once, or if an "and" or "or" is still to come.
    """
    _, flags, roles = tokens
    if first and flags[first - 1] & COMMA:
        return not cues.VERB <= roles[last + 1] <= cues.AFFIRMED
    for token in range(last + 1, min(last + _FARTHEST, len(roles) - 1)):
        if roles[token] == cues.AND or roles[token] == cues.OR:
            return True
        if flags[token] & BOUNDARY or (roles[token] and roles[token] != _MENTION):
            break
    return False


@hot_step
def _cue_before(tokens: _Tokens, first: int, last: int) -> int:
    """A token of the cue that reaches forwards to `first`, else -1. A relative outranks others."""
    _, flags, roles = tokens
    nearest = -1
    reachable = True
    listed = conjoined = verb = False
    distance = total = depth = 0
    for token in range(first - 1, max(first - _FARTHEST, -1), -1):
        role, flag = roles[token], flags[token]
        if _ends_clause(tokens, token) or _line_ends_clause(tokens, token):
            break
        if flag & CLOSING or (depth and flag & OPENING):  # A cue stays inside its brackets.
            depth += 1 if flag & CLOSING else -1
        elif depth:
            continue
        elif role == cues.RELATIVE:
            return token
        elif role == cues.PATIENT and not (token and roles[token - 1] == cues.DENIES):
            break
        elif role == cues.DENIES or role == cues.DOUBTS or role == cues.NOT or role == cues.PREFIX:
            if role == cues.PREFIX:
                reaches = token == first - 1
            else:
                reaches = not listed or role == cues.DENIES
                reaches = reaches and (role == cues.DENIES or total <= _NEAR)
            if reachable and reaches and nearest < 0:
                nearest = token
            reachable = reachable and role == cues.PREFIX
        elif role == cues.INERT or role == cues.DENIED or role == cues.DOUBTED:
            reachable = reachable and flags[token] & (SYMBOL | NUMERAL) != 0
        elif role != _MENTION and (flag & COMMA or role == cues.AND or role == cues.OR):
            if flag & COMMA and not conjoined:
                reachable = reachable and _in_list(tokens, first, last)
            reachable, conjoined = reachable and not verb, True
            listed = listed or role != cues.OR
            distance = 0
        elif flag & COLON:
            reachable = reachable and token > 0 and roles[token - 1] == cues.DENIES
        elif role != _MENTION:
            verb = verb or role == cues.VERB
            distance += not flag & STOP
            total += not flag & STOP
            reachable = reachable and distance <= _FAR
    return nearest


@hot_step
def _cue_after(tokens: _Tokens, last: int) -> int:
    """A token of the cue that reaches backwards to `last`, else -1."""
    gaps, flags, roles = tokens
    if roles[last + 1] == cues.SUFFIX and gaps[last + 1] == JOINED:
        return last + 1
    distance = commas = depth = 0
    joined = False
    for token in range(last + 1, min(last + _FARTHEST, len(roles) - 1)):
        role, flag = roles[token], flags[token]
        if _ends_clause(tokens, token) or _line_ends_clause(tokens, token - 1):
            break
        if flag & OPENING or (depth and flag & CLOSING):
            depth += 1 if flag & OPENING else -1
        elif depth:
            continue
        elif role == cues.DENIED or role == cues.DOUBTED or role == cues.IN_RELATIVE:
            # After a comma, only the end of a list leads back: "fits, tics and ataxia are absent".
            return token if joined or not commas else -1
        elif role == cues.DENIES or role == cues.NOT:
            answer = role == cues.NOT or flags[token - 1] & COLON != 0
            closed = flags[token + 1] & SYMBOL or gaps[token + 1] == NEW_LINE
            return token if answer and closed and not commas and not distance else -1
        elif role == cues.AND or role == cues.OR:
            joined = True
        elif flag & COMMA and role != _MENTION:
            commas += 1
            joined = False
        elif role == cues.VERB and not (commas or joined):
            if roles[min(token + 2, len(roles) - 1)] != cues.IN_RELATIVE:  # "were seen in her aunt"
                break
        elif role != _MENTION:
            distance += not flag & STOP
            if distance > _NEAR or role != cues.NONE:
                break
    return -1


@kernel
def _decide(tokens: _Tokens, firsts: Ints, lasts: Ints, deciding: Ints) -> None:
    roles = tokens[2]
    for span in range(len(firsts)):
        before, after = (
            _cue_before(tokens, firsts[span], lasts[span]),
            _cue_after(tokens, lasts[span]),
        )
        later = before < 0 or (after >= 0 and roles[after] == cues.IN_RELATIVE)
        deciding[span] = after if later else before
