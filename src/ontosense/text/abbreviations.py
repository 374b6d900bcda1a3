"""Finds the abbreviations that a text defines, and their later uses.

The method is that of Schwartz and Hearst (2003): the short form's letters must occur in order in
the long form, the first at the start of a word. A long form whose initials spell it is preferred.
"""

from typing import NamedTuple

import numpy as np

from ontosense.arrays import Bytes, Ints, Longs
from ontosense.jit import hot_step, kernel
from ontosense.text.tokens import JOINED, Codes, Flags, Passage
from ontosense.text.words import (
    BOUNDARY,
    BREAK,
    CAPITALS,
    CLOSING,
    COMMA,
    NUMERAL,
    OPENING,
    STOP,
    SYMBOL,
    Words,
)

_Tokens = tuple[Codes, Ints, Ints, Bytes, Flags]

_LONGEST_SHORT_FORM = 10
_LONGEST_WORD = 64
_MOST_TOKENS = 24
_MOST_RIVALS = 16
"""How many definitions that hash alike are tried for one token. It keeps time linear."""


class Definitions(NamedTuple):
    """The first and last tokens of each short form and long form, in the text's order."""

    short_firsts: Ints
    short_lasts: Ints
    long_firsts: Ints
    long_lasts: Ints


class Uses(NamedTuple):
    """The runs of tokens that are a defined short form, the defining ones included."""

    firsts: Ints
    lasts: Ints
    definitions: Ints


def find_definitions(passage: Passage) -> Definitions:
    brackets = np.flatnonzero(passage.flags & OPENING)
    out = np.empty((len(brackets), 4), np.int32)
    tokens = (passage.codes, passage.starts, passage.ends, passage.gaps, passage.flags)
    count = _define(tokens, brackets, out) if len(brackets) else 0
    return Definitions(*out[:count].T.copy())


def find_uses(passage: Passage, definitions: Definitions) -> Uses:
    firsts, lasts = definitions.short_firsts, definitions.short_lasts
    out = np.empty((len(passage.word_of), 3), np.int32)
    count = 0
    if len(firsts):
        expiries = passage.bounds[passage.documents_of(firsts) + 1]
        latest = np.full(64 * len(firsts), -1, np.int32)
        earlier = np.empty_like(firsts)
        count = _use(passage.words, passage.word_of, firsts, lasts, expiries, latest, earlier, out)
    return Uses(*out[:count].T.copy())


@hot_step
def _letter(code: int) -> int:
    """An ASCII letter in lower case, a digit as it is, and 0 for anything else."""
    if 97 <= code | 32 <= 122:
        return code | 32
    return code if 48 <= code <= 57 else 0


@hot_step
def _capitals(tokens: _Tokens, first: int, last: int) -> int:
    """How many capitals a run has, or -1 if it has not the shape of a short form."""
    codes, starts, ends, gaps, flags = tokens
    if (
        flags[first] & (COMMA | BOUNDARY | CLOSING)
        or not 2 <= ends[last] - starts[first] <= _LONGEST_SHORT_FORM
    ):
        return -1
    letters = capitals = spaces = telling = 0
    for token in range(first, last + 1):
        spaces += token > first and gaps[token] != JOINED
        telling += not flags[token] & STOP
    for at in range(starts[first], ends[last]):
        letters += _letter(codes[at]) > 57
        capitals += 65 <= codes[at] <= 90
    return capitals if letters and spaces < 2 and (telling or capitals > 1) else -1


@hot_step
def _spelled_from(
    tokens: _Tokens, short: tuple[int, int], low: int, last: int, initials: bool
) -> int:
    """The token, from `low` on, at which a long form that ends with `last` starts; else -1.

    With `initials`, each word that is not a stop word must give its first letter, and no other.
    """
    codes, starts, ends, _, flags = tokens
    begin, wanted = starts[short[0]], ends[short[1]] - 1
    if initials and codes[wanted] == 115 and flags[short[1]] & CAPITALS:  # A plural's "s".
        wanted -= 1
    while not _letter(codes[begin]):
        begin += 1
    for token in range(last, low - 1, -1):
        given = False
        for at in range(starts[token] if initials else ends[token] - 1, starts[token] - 1, -1):
            while wanted > begin and not _letter(codes[wanted]):
                wanted -= 1
            if _letter(codes[at]) != _letter(codes[wanted]):
                continue
            if wanted > begin:
                wanted -= 1
                given = True
            elif at == starts[token] and (initials or flags[token] & (STOP | NUMERAL) != STOP):
                return token
        if initials and not given and not flags[token] & STOP:
            break
    return -1


@hot_step
def _long_form(tokens: _Tokens, short: tuple[int, int], low: int, last: int, capitals: int) -> int:
    """As `_spelled_from`, within the clause and a number of words that suits the short form."""
    _, starts, ends, gaps, flags = tokens
    size = ends[short[1]] - starts[short[0]]
    spare, first = min(size + 5, 2 * size), last + 1
    while first > low and spare and not (flags[first - 1] & BOUNDARY and gaps[first] != JOINED):
        if flags[first - 1] & BREAK or ends[first - 1] - starts[first - 1] > _LONGEST_WORD:
            break
        first -= 1
        spare -= gaps[first] != JOINED
    found = -1
    for attempt in range(2):
        if found < 0 and (attempt == 0 or capitals or size <= 4):
            found = _spelled_from(tokens, short, first, last, attempt == 0)
    if found < 0 or ends[last] - starts[found] < size + 3:
        return -1
    while found > first and gaps[found] == JOINED and flags[found - 1] & (NUMERAL | COMMA):
        found -= 1  # A chemical's locants: 1,10-phenanthroline.
    found += flags[found] & COMMA != 0
    depth = 0
    for token in range(found, last + 1):
        depth += (flags[token] & OPENING != 0) - (flags[token] & CLOSING != 0)
        if depth < 0:
            return -1
    return -1 if depth else found


@kernel
def _define(tokens: _Tokens, brackets: Longs, out: Ints) -> int:
    _, _, _, gaps, flags = tokens
    count = 0
    for bracket in brackets:
        end, stop = bracket + 1, min(bracket + _MOST_TOKENS, len(flags) - 1)
        depth = 0
        while end < stop and not flags[end] & BREAK:
            depth += (flags[end] & OPENING != 0) - (flags[end] & CLOSING != 0)
            if depth < 0 or (flags[end] & (COMMA | BOUNDARY) and gaps[end + 1] != JOINED):
                break
            end += 1
        if bracket == 0 or flags[bracket - 1] & BREAK:
            continue
        if end in (bracket + 1, stop) or depth > 0 or flags[end] & BREAK:
            continue
        before = bracket - 1
        while before > max(bracket - _LONGEST_SHORT_FORM, 0) and gaps[before] == JOINED:
            if flags[before - 1] & SYMBOL:
                break
            before -= 1
        for inside in (True, False):  # Where the short form is.
            short = (bracket + 1, end - 1) if inside else (before, bracket - 1)
            low = max(bracket - _MOST_TOKENS, 0) if inside else bracket + 1
            last = bracket - 1 if inside else end - 1
            capitals = _capitals(tokens, short[0], short[1])
            if capitals < (0 if inside else 2) or flags[last] & BOUNDARY:
                continue
            first = _long_form(tokens, short, low, last, capitals)
            if first >= 0 and (inside or first == low or (first == low + 1 and flags[low] & STOP)):
                out[count, 0], out[count, 1] = short
                out[count, 2], out[count, 3] = first, last
                count += 1
                break
    return count


@kernel
def _use(
    words: Words,
    word_of: Ints,
    firsts: Ints,
    lasts: Ints,
    expiries: Longs,
    latest: Ints,
    earlier: Ints,
    out: Ints,
) -> int:
    """`latest` hashes a first token to its newest definition, and `earlier` chains the rest."""
    count = defined = 0
    for token in range(firsts[0], expiries[-1]):
        spelling = words[word_of[token]].spelling
        slot = ((spelling >> np.uint64(32)) * np.uint64(len(latest))) >> np.uint64(32)
        while defined < len(firsts) and firsts[defined] <= token:
            earlier[defined], latest[slot] = latest[slot], defined
            defined += 1
        definition, longest = latest[slot], -1
        for _ in range(_MOST_RIVALS):
            if definition < 0 or token >= expiries[definition]:
                break
            first, extra = firsts[definition], lasts[definition] - firsts[definition]
            same = extra > longest and token + extra < len(word_of)
            for shift in range(extra + 1):
                same = same and (
                    words[word_of[token + shift]].spelling == words[word_of[first + shift]].spelling
                )
            if same:
                out[count, 0], out[count, 1], out[count, 2] = token, token + extra, definition
                longest = extra
            definition = earlier[definition]
        count += longest >= 0
    return count
