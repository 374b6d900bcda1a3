"""The kernel that decides how far a cue reaches.

The rules are in the manner of NegEx and ConText: a cue reaches forwards or backwards until its
clause ends. Each token has the role of the cue that covers it, `MENTION`, or `NONE`.
"""

from ontosense.arrays import Bytes, Ints
from ontosense.jit import hot_step, kernel
from ontosense.text import cues
from ontosense.text.tokens import JOINED, NEW_LINE, Flags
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

NO_CUE = -1

_FARTHEST = 100
"""Tokens. No cue reaches further, which keeps time linear."""
_NEAR, _FAR = 2, 5
"""Words that may part a mention from a cue, or from the last entry of a denied list."""

_Tokens = tuple[Bytes, Flags, Bytes]
"""Gaps, flags and roles."""


@kernel
def decide(tokens: _Tokens, firsts: Ints, lasts: Ints, deciding: Ints) -> None:
    """Write a token of the cue that governs each span. A relative outranks every other cue."""
    roles = tokens[2]
    for span in range(len(firsts)):
        first, last = firsts[span], lasts[span]
        low, relative = _clause_start(tokens, first)
        after = _cue_after(tokens, first, last)
        if relative != NO_CUE:
            deciding[span] = relative
        elif after != NO_CUE and roles[after] == cues.IN_RELATIVE:
            deciding[span] = after
        else:
            before = _cue_before(tokens, low, first, last)
            deciding[span] = after if before == NO_CUE else before


@hot_step
def _is_answer(tokens: _Tokens, token: int) -> bool:
    """Whether this is the "no" of "Fever: no", which looks back and not ahead."""
    gaps, flags, roles = tokens
    if token == 0 or roles[token] != cues.DENIES or not flags[token - 1] & COLON:
        return False
    return bool(flags[token + 1] & SYMBOL or gaps[token + 1] == NEW_LINE)


@hot_step
def _parted(tokens: _Tokens, token: int) -> bool:
    """Whether a clause ends at this token or just after it. A line that was wrapped ends none."""
    gaps, flags, roles = tokens
    if flags[token] & BREAK:
        return True
    if roles[token] == cues.TURN:
        return not (gaps[token + 1] == JOINED and flags[token + 1] & NUMERAL)  # As in 2.5.
    if gaps[token + 1] != NEW_LINE or roles[token + 1] == cues.AND or roles[token + 1] == cues.OR:
        return False
    unfinished = flags[token] & STOP and not flags[token] & (NUMERAL | CLOSING)
    return not (unfinished or roles[token] == cues.DENIES) or _is_answer(tokens, token)


@hot_step
def _clause_start(tokens: _Tokens, first: int) -> tuple[int, int]:
    """The first token of what is said of one person, and a token that makes that a relative."""
    _, flags, roles = tokens
    low, depth = first, 0
    while low > max(first - _FARTHEST, 0) and not _parted(tokens, low - 1):
        low -= 1
        if flags[low] & CLOSING or (depth and flags[low] & OPENING):
            depth += 1 if flags[low] & CLOSING else -1
        elif not depth and roles[low] == cues.RELATIVE:
            return low, low
        elif not depth and roles[low] == cues.PATIENT and roles[max(low - 1, 0)] != cues.DENIES:
            break  # But "no patient had" goes on.
    return low, NO_CUE


@hot_step
def _in_list(tokens: _Tokens, first: int, last: int) -> bool:
    """Whether a mention after a comma goes on a list, unlike that in "no pits, a deep dimple".

    It does if it follows the comma at once, or if an "and" or "or" is still to come.
    """
    _, flags, roles = tokens
    if flags[first - 1] & COMMA:
        return not (
            roles[last + 1] == cues.VERB
            or roles[last + 1] == cues.AFFIRMED
            or flags[last + 1] & COLON
        )
    for token in range(last + 1, min(last + _FARTHEST, len(roles))):
        if roles[token] == cues.AND or roles[token] == cues.OR:
            return True
        if flags[token] & BOUNDARY or (roles[token] != cues.NONE and roles[token] != cues.MENTION):
            break
    return False


@hot_step
def _cue_before(tokens: _Tokens, low: int, first: int, last: int) -> int:
    """A token, from `low` on, of a cue that reaches forwards to the span."""
    _, flags, roles = tokens
    separated = listed = verb = False
    words = words_in_entry = depth = 0
    for token in range(first - 1, low - 1, -1):
        role, flag = roles[token], flags[token]
        if flag & CLOSING or (depth and flag & OPENING):  # A cue stays inside its brackets.
            depth += 1 if flag & CLOSING else -1
        elif depth or role == cues.MENTION:
            continue
        elif role == cues.DENIES:
            return NO_CUE if _is_answer(tokens, token) else token
        elif role == cues.NOT or role == cues.DOUBTS:
            return token if words <= _NEAR and not listed else NO_CUE
        elif role == cues.PREFIX and token == first - 1:
            return token
        elif role == cues.DENIED or role == cues.DOUBTED or role == cues.PSEUDO:
            break
        elif flag & COLON:
            if token == 0 or roles[token - 1] != cues.DENIES:
                break
        elif flag & COMMA or role == cues.AND or role == cues.OR:
            if verb or (flag & COMMA and not separated and not _in_list(tokens, first, last)):
                break
            separated, listed, words_in_entry = True, listed or role != cues.OR, 0
        else:
            verb = verb or role == cues.VERB
            words += not flag & STOP
            words_in_entry += not flag & STOP
            if words_in_entry > _FAR:
                break
    return NO_CUE


@hot_step
def _cue_after(tokens: _Tokens, first: int, last: int) -> int:
    """A token of a cue that reaches backwards to the span."""
    gaps, flags, roles = tokens
    if roles[last + 1] == cues.SUFFIX and gaps[last + 1] == JOINED:
        return last + 1
    words = depth = 0
    listed = complete = False
    for token in range(last + 1, min(last + _FARTHEST, len(roles) - 1)):
        role, flag = roles[token], flags[token]
        if _parted(tokens, token - 1) or flag & BREAK:
            break
        if flag & OPENING or (depth and flag & CLOSING):
            depth += 1 if flag & OPENING else -1
        elif depth or role == cues.MENTION:
            continue
        elif role == cues.DENIED or role == cues.DOUBTED or role == cues.IN_RELATIVE:
            # Only a whole list leads back: "fits, tics and ataxia are absent".
            return token if complete or not listed else NO_CUE
        elif role == cues.DENIES or role == cues.NOT:
            final = flags[token + 1] & SYMBOL or gaps[token + 1] == NEW_LINE
            answers = _is_answer(tokens, token) or (role == cues.NOT and final)
            return token if answers and not listed and not words else NO_CUE
        elif flag & COMMA or role == cues.AND or role == cues.OR:
            if first and roles[first - 1] == cues.VERB:  # "Has fits, and tics were not seen."
                break
            listed, complete = True, not flag & COMMA
        elif role == cues.VERB:
            if roles[min(token + 2, len(roles) - 1)] != cues.IN_RELATIVE:  # "Were seen in an aunt."
                break
        else:
            words += not flag & STOP
            if words > _NEAR or (role != cues.NONE and role != cues.AFFIRMED):
                break
    return NO_CUE
