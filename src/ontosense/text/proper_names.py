"""Tells when an acronym names a place or an organisation, whatever else it may stand for."""

import re

_REACH = 48
_STATE = re.compile(
    "A[BKLRZ]|BC|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKNR]|PA|QC|RI"
    "|S[CD]|T[NX]|U[KST]|V[AT]|W[AIVY]"
)
_AFTER_STATE = re.compile(r",? (?:\d{5}\b|USA?\b|U\.S\.|United States|Canada)")
_TOWN = re.compile(r"(?:\b(?:in|at|from|to|of|near) |[(,] ?|\A)(?:[A-Z][a-z]+\.? ?){1,3}, \Z")
_BODY = (
    "(?i:institut|universit|cent(?:er|re)|consorti|foundation|laborator|college|council|agency"
    "|society|association|inc\\b|ltd\\b|gmbh)"
)
_NAME_WORDS = r"(?:(?:[A-Z][\w-]*|of|for|the),? )"
_BODY_AFTER = re.compile(rf"(?:,| [-–]|:)? \(?(?:an? )?{_NAME_WORDS}{{0,3}}{_BODY}")
_BODY_BEFORE = re.compile(
    rf"(?:\b{_BODY}\w*,? {_NAME_WORDS}{{0,4}}"
    r"|\b(?:host|develop|maintain|fund|provid|creat|curat|operat|employ|bas|work)(?:ed|s|ing)"
    r" (?:by|at) (?:the )?|\bat the )\Z"
)


def is_proper_name(text: str, start: int, end: int) -> bool:
    """Whether the acronym at `text[start:end]` is part of an address or names an institution.

    >>> is_proper_name("La Jolla, CA 92093", 10, 12), is_proper_name("Breast CA at 40", 7, 9)
    (True, False)
    """
    before = text[max(start - _REACH, 0) : start].rpartition("\f")[2]
    if _STATE.fullmatch(text, start, end) and (
        _AFTER_STATE.match(text, end) or _TOWN.search(before)
    ):
        return True
    return bool(_BODY_AFTER.match(text, end, end + _REACH) or _BODY_BEFORE.search(before))
