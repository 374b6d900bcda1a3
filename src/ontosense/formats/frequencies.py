"""How often a finding is seen, as HPO's tables and people's own write it."""

import re
import unicodedata
from functools import lru_cache

from ontosense.errors import InputError
from ontosense.records import Frequency

_COUNT = re.compile(r"(\d{1,9}) ?(?:/|OF|OUT OF) ?(\d{1,9})")
_NUMBER = re.compile(r"((?:\d{1,3}(?:[.,]\d{1,20})?|[.,]\d{1,20})(?:E[-+]?\d{1,2})?) ?(%?)")
_UNSTATED = ("", "-", "–", "—", ".", "?", "NA", "N/A", "NAN", "NULL", "UNKNOWN", "0/0")
_BANDS = {
    spelling: share
    for number, name, share in (
        ("0040280", "OBLIGATE", 1.0),
        ("0040281", "VERY FREQUENT", 0.895),
        ("0040282", "FREQUENT", 0.545),
        ("0040283", "OCCASIONAL", 0.17),
        ("0040284", "VERY RARE", 0.025),
        ("0040285", "EXCLUDED", 0.0),
    )
    for spelling in (f"HP:{number}", f"HP_{number}", name)
}
"""The middle of the range by which HPO defines each of its frequency terms."""


@lru_cache(4096)
def frequency_of(cell: str) -> Frequency | None:
    """A count, a percentage, a share or one of HPO's frequency terms; None if none is stated.

    >>> frequency_of("3/12"), frequency_of("25%").share, frequency_of("-")
    (Frequency(share=0.25, patients=12), 0.25, None)
    >>> frequency_of("Very rare (<4-1%)") == frequency_of("HP:0040284") == Frequency(0.025)
    True
    """
    # An apostrophe is how people keep a spreadsheet from making a date.
    word = " ".join(unicodedata.normalize("NFKC", cell).upper().split()).removeprefix("'")
    if word in _UNSTATED:
        return None
    word = word.partition("(")[0].strip()  # As in "Frequent (79-30%)" and "3/12 (25%)".
    if word in _BANDS:
        return Frequency(_BANDS[word])
    if (count := _COUNT.fullmatch(word)) and int(count[1]) <= int(count[2]) > 0:
        return Frequency(int(count[1]) / int(count[2]), int(count[2]))
    if number := _NUMBER.fullmatch(word):
        share = float(number[1].replace(",", ".")) / (100 if number[2] else 1)
        if share <= 1:
            return Frequency(share)
    raise InputError(
        f"the frequency {cell.strip()[:30]!r} is not a share of the patients, such as 3/12, 25%, "
        "0.25 or HP:0040283. A spreadsheet turns 3/12 into a date: enter it again, in a column "
        "formatted as text. If the column means something else, rename it."
    )
