"""The phrases that change what a sentence asserts, by the role that each plays.

They are matched as names are, so the longest wins, and letter case and plurals do not count.
"""

from itertools import product

(
    NONE,
    DENIES,  # Negates a list that follows.
    NOT,  # Negates what follows closely.
    PREFIX,  # Negates the next word.
    DENIED,  # Negates what it follows.
    SUFFIX,  # Negates the word that it is hyphened to.
    DOUBTS,
    DOUBTED,
    RELATIVE,  # What follows is a relative's.
    IN_RELATIVE,  # What it follows is a relative's.
    PATIENT,  # What follows is the patient's again.
    VERB,  # After a comma or "and", it starts a new statement.
    AFFIRMED,  # What it follows starts a new statement.
    AND,
    OR,
    TURN,  # Ends the reach of every cue.
    PSEUDO,  # Looks like a negation, and ends the reach of an earlier one.
    INERT,  # Holds a cue's words, but is none.
    MENTION,  # No cue's: words inside a mention are never a cue.
) = range(19)


def _phrases(*parts: str) -> list[str]:
    """Every way to take one `|`-separated choice from each part.

    >>> _phrases("not|never", "seen|")
    ['not seen', 'not', 'never seen', 'never']
    """
    choices = ([choice.strip() for choice in part.split("|")] for part in parts)
    return [" ".join(filter(None, words)) for words in product(*choices)]


_RELATIVES = """mother|father|mom|mum|dad|parent|brother|sister|sibling|aunt|uncle|cousin|niece
    |nephew|grandmother|grandfather|grandparent|grandma|grandpa|son|daughter|relative of
    |family member|relatives with|relatives have|relatives had|other relatives"""
_NOT = "not|never|no longer|doesn't|don't|didn't|hasn't|haven't|hadn't|isn't|wasn't|aren't|weren't"
_FOUND = """seen|found|present|noted|observed|detected|identified|appreciated|reported|evident
    |elicited|visualized|heard|apparent"""
_NOTABLE = "positive for|notable for|significant for"
_WELL = "healthy|unaffected|unrelated|consanguineous|non-consanguineous"
_IS = "is|was|are|were|has been|have been|had been"

PHRASES = {
    DENIES: [
        *_phrases("no|without|w/o|neither|nor|deny|denied|denying|negative for|free of|absence of"),
        *_phrases("mother|father|mom|dad|parent", "deny|denied"),
        *_phrases("lack of|lacks|lacking|ruled out for"),
        *_phrases("no|without", "evidence|sign|history|finding|symptom", "of|for"),
        *_phrases(_NOT, "have|had|has|show|reveal|exhibit|develop|demonstrate|report|experience"),
    ],
    NOT: _phrases(f"{_NOT}|absent|rather than|instead of|ruled out"),
    PREFIX: ["non"],
    DENIED: [
        *_phrases(f"{_IS}|:", "absent|ruled out|excluded|denied|negative"),
        *_phrases(f"{_IS}|", "not|never", _FOUND),
        *_phrases("has|have|had", "not|never", "been", _FOUND),
        *_phrases("isn't|wasn't|aren't|weren't", _FOUND),
        *_phrases(": none|has resolved|have resolved|had resolved"),
    ],
    SUFFIX: ["free"],
    DOUBTS: [
        *_phrases("possible|possibly|probable|probably|suspected|questionable|equivocal|perhaps"),
        *_phrases(
            "likely|presumed|maybe|rule out|r/o|question of|possibility of|uncertain whether"
        ),
        *_phrases("suspicion|suspicious|concern|concerning|suggestive", "of|for"),
        *_phrases("may|might|could", "have|represent|indicate"),
        *_phrases("cannot|can't|can not|could not|unable to", "rule out|exclude"),
        *_phrases("at risk of|at risk for|evaluate for|unclear whether|unclear if"),
    ],
    DOUBTED: [
        *_phrases(_IS, "suspected|possible|uncertain|questionable|unlikely|doubtful"),
        *_phrases("cannot be|can't be|can not be|could not be", "ruled out|excluded"),
        *_phrases("is not|was not|are not|were not|not|has not been", "ruled out|excluded"),
        *_phrases("may|might", "be present"),
    ],
    RELATIVE: [
        *_phrases(f"{_RELATIVES}|FHx|maternal history|paternal history"),
        *_phrases("family history|family hx", "is|was|", f"{_NOTABLE}|"),
    ],
    IN_RELATIVE: [
        *_phrases(
            "in", "his|her|their|the|a|an|one|two|both|my|", "maternal|paternal|", _RELATIVES
        ),
        *_phrases("in", "his|her|their|the|my", "family"),
    ],
    PATIENT: _phrases("patient|proband|child|boy|girl|infant|baby|he|she"),
    VERB: _phrases(
        """has|have|had|is|are|was|were|with|shows|showed|developed|presents|presented|reports
        |exhibits|there|now|only|just"""
    ),
    AFFIRMED: _phrases("present|persist|continue|began|started|remain"),
    AND: _phrases("and|&"),
    OR: ["or"],
    TURN: _phrases(
        f""".|;|!|?|•|but|however|although|though|yet|except|whereas|while|apart from|aside from
        |other than|besides|despite|because|due to|secondary to|nevertheless|until|{_NOTABLE}"""
    ),
    PSEUDO: [
        *_phrases("not only|not just|whether or not|no doubt|not necessarily|not yet|not due to"),
        *_phrases("no|without", "significant|", "change|increase|decrease|improvement|difference"),
        *_phrases("no effect|no cause|with or without|with and without|not limited to"),
    ],
    INERT: [
        *_phrases("e.g.|i.e.|vs.|dr.|approx.|fig.|possible to|likely to|as possible"),
        *_phrases("sister|daughter|mother|parent", "cell|chromatid|ion|strain|compound|term|node"),
        *_phrases(
            _RELATIVES,
            """reports|reported|states|stated|says|said|notes|noted|noticed|describes|described
            |observed|brought|is concerned|are concerned""",
        ),
        *_phrases("per|according to|by|born to", "his|her|the|", "mother|father|mom|dad|parent"),
        *_phrases(_WELL, "parent|mother|father|sibling|brother|sister"),
        *_phrases("parent|mother|father|sibling|brother|sister", "is|are|was|were", _WELL),
        *_phrases("my|our", "son|daughter"),
        *_phrases("son|daughter", "of"),
    ],
}
