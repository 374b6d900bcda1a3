import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.annotation.lexicons import clinic, read

CASES = {
    "No seizures": "absent",
    "no fever but seizures": "absent present",
    "No fever. Seizures": "absent present",
    "No fever; seizures": "absent present",
    "No fever, seizures or ataxia.": "absent absent absent",
    "Denies fever, seizures": "absent absent",
    "No fever, mild ataxia or seizures": "absent absent absent",
    "No fever, mild ataxia": "absent present",
    "No fever, seizures began at two": "absent present",
    "No fever and has seizures": "absent present",
    "Seizures without fever": "present absent",
    "She doesn’t have fever or seizures": "absent absent",
    "Does not walk, ataxia": "present",
    "There is no evidence of\nseizures": "absent",
    "No fever\nseizures": "absent present",
    "No fever over 38.5 or seizures": "absent absent",
    "No patient had seizures": "absent",
    "No signs, e.g. fever": "present",
    "Fever (no rash) and seizures": "present present",
    "No fever (rectal) or seizures": "absent absent",
    "No doctor saw the long daily morning tonic seizures": "present",
    "No change in seizures": "present",
    "Not only fever": "present",
    "Absence of seizures": "absent",
    "Seizures were not observed": "absent",
    "Fever, seizures and ataxia are absent": "absent absent absent",
    "Fever, seizures absent": "present absent",
    "He has fever and seizures were ruled out": "present absent",
    "Fever: no\nSeizures: yes": "absent present",
    "Fever: no, seizures: none, ataxia: mild": "absent absent present",
    "Fever: no seizures": "present absent",
    "Seizure-free, non-ataxic": "absent absent",
    "Absent speech and seizures": "present present",
    "No absent speech": "absent",
    "her mother has seizures": "family",
    "Her mother is 40 and has no seizures": "family",
    "Family history: seizures, ataxia": "family family",
    "No family history of seizures": "family",
    "Seizures in his maternal aunt": "family",
    "Seizures were seen in her brother": "family",
    "Her mother has seizures and she has ataxia": "family present",
    "Her mother has seizures. Ataxia since birth": "family present",
    "Family history is notable for seizures": "family",
    "Born to healthy parents, with seizures from birth": "present",
    "Mother reports seizures": "present",
    "Mother denies seizures": "absent",
    "My son has seizures": "present",
    "Possible seizures, ataxia": "uncertain present",
    "Seizures cannot be ruled out": "uncertain",
    "Seizures were not ruled out": "uncertain",
    "Rule out seizures": "uncertain",
    "It is possible to treat seizures": "present",
}


def assertions(result):
    return " ".join(mention.assertion for mention in result.mentions)


@pytest.mark.parametrize("text", CASES)
def test_a_cue_reaches_as_far_as_its_clause(text):
    assert assertions(read(text)) == CASES[text]


@given(st.lists(st.sampled_from(list(CASES)), max_size=8))
def test_no_cue_reaches_into_another_document_or_paragraph(texts):
    expected = [CASES[text] for text in texts]
    assert list(map(assertions, clinic().annotate_many(texts))) == expected
    assert assertions(read("\n\n".join(texts))) == " ".join(expected)


def test_the_cue_is_shown_as_written():
    mentions = read("No evidence of fever. Her Mother has fits. Ataxia.").mentions
    assert [mention.cue for mention in mentions] == ["No evidence of", "Mother", None]


def test_only_present_terms_enter_the_profile_and_only_absent_ones_are_excluded():
    result = read("Hernia. No fever. Her aunt has seizures. Possible ataxia.")
    assert (result.terms, result.excluded) == (["T:05"], ["T:03"])


def test_a_term_that_is_present_anywhere_is_not_excluded():
    result = read("No fever or seizures at birth. Ataxia and seizures at two, and more ataxia.")
    assert (result.terms, result.excluded) == (["T:04", "T:02"], ["T:03"])
