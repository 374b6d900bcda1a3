"""Finds the stretches of text that point elsewhere and hold no mentions.

Each kind is found from an anchor that starts with a literal, which a regular expression skips to
quickly. What precedes the anchor is then matched within a short reach, so time stays linear.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_REACH = 80
_REST = r"[^\s<>\"]*[^\s<>\".,;:!?)\]]"
_SURNAME = r"\b[A-ZÀ-Þ][\w'’-]+"
_AUTHORS = rf"{_SURNAME}(?:(?:, {_SURNAME})*,? (?:and|&) {_SURNAME})?"
_CITED = rf"(?:(?<=[(\[])|(?<=; )|(?<=see )){_AUTHORS},? "  # (Head and Hand, 2004)
_IN_BRACKETS = r"(?=[);,\]])(?=[^(\[\f]{0,300}?[)\]])"
_WROTE = (
    r"(?= (?:(?:report|show|suggest)(?:s|ed)?|(?:describ|propos|argu|agre|demonstrat|conclud|observ"
    r"|not|us|introduc|compar)e[sd]?|found|wrote|studied|identified)\b"
    r"(?![.,;]| (?:by|in|at|on|to|as|after|during)\b))"
)
"""Without such a verb, "Epilepsy and Ataxia (2019)" may as well be a patient's history."""
_SPACE = r"[^\S\f]"
"""A form feed parts two documents, and nothing may reach across it."""


class _Kind(NamedTuple):
    anchor: re.Pattern[str]
    lead: re.Pattern[str] | None
    """What must come just before the anchor."""


def _kind(anchor: str, lead: str = "") -> _Kind:
    return _Kind(re.compile(anchor), re.compile(rf"(?:{lead})\Z") if lead else None)


_KINDS = (
    _kind(rf"://{_REST}", r"\b[A-Za-z]+"),
    _kind(rf"www\.{_REST}"),
    _kind(rf"/(?:(?<=10\.\d{{4}}/)|(?<=10\.\d{{5}}/)){_REST}", r"(?i:doi:? ?)?10\.\d+"),
    _kind(r"@[\w-]+\.[\w.-]*\w", r"(?<![\w.+-])[\w.+-]+"),
    _kind(rf"\.(?:com|org|net|edu|gov|io)\b(?:/{_REST})?", r"(?<![\w.-])[\w.-]+"),
    *(
        _kind(
            rf"{et}(?<!\w..)\.?{_SPACE}{{0,3}}(?<=\W)(?i:al)\b\.?",
            rf"(?:{_SURNAME}(?: [A-Z]{{1,3}})?,?{_SPACE})?",
        )
        for et in ("et", "E[Tt]")
    ),
    *(_kind(rf"{century}\d\d[a-z]?{_IN_BRACKETS}", _CITED) for century in (19, 20)),
    _kind(rf"\((?:19|20)\d\d[a-z]?\){_WROTE}", rf"{_AUTHORS} "),
    _kind(r";(?<=(?:19|20)\d\d;) ?\d+(?:\(\d+\))?: ?\w+", rf"(?:{_SURNAME}\.? ){{1,4}}\d+"),
)


def find_references(text: str) -> Iterator[tuple[int, int]]:
    """Where the links, DOIs, e-mail addresses and citations start and end."""
    for anchor, lead in _KINDS:
        for found in anchor.finditer(text):
            start = found.start()
            if lead is None:
                yield found.span()
            elif before := lead.search(text, max(start - _REACH, 0), start):
                yield before.start(), found.end()
