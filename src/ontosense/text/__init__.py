"""Finds names in text: tokens, the lexicon, abbreviations, and what a sentence asserts.

Work is done on a `Passage`, which lays many documents end to end so that each kernel runs once
for all of them. `tokens.Tokeniser` makes one, `lexicon.Lexicon` holds the names,
`candidates.find_candidates` looks them up, and `assertions.Cues` reads the words around them.

`wording.Wording` finds the names that a text puts otherwise, and `rewording` builds it. Its kernel
is in `gathering`, which picks among `slots` and has its costs in `pricing` and `layout`. `overlaps`
chooses among what it finds, and `expansions` carries defined abbreviations through a text.

Most modules here import Numba, so this one imports none of them.
"""
