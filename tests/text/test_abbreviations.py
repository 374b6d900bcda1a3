import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.annotation.lexicons import clinic, found, read


def pairs(text):
    return [(it.short, it.long) for it in read(text).abbreviations]


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("He has an atrial septal defect (ASD).", "ASD", "atrial septal defect"),
        ("He has an ASD (atrial septal defect).", "ASD", "atrial septal defect"),
        ("Acute attacks of asthma (AAA)", "AAA", "Acute attacks of asthma"),
        ("We use hidden Markov models (HMMs; see below)", "HMMs", "hidden Markov models"),
        ("given 5-fluorouracil [5-FU] daily", "5-FU", "5-fluorouracil"),
        ("with 1,10-phenanthroline (PHE)", "PHE", "1,10-phenanthroline"),
        ("an electrocardiogram (ECG), an electrocardiogram (ECG)", "ECG", "electrocardiogram"),
    ],
)
def test_an_abbreviation_is_defined_in_either_order(text, short, long):
    assert pairs(text) == [(short, long)]


@pytest.mark.parametrize(
    "text",
    [
        "Some mice itch (Smith 2004)",
        "seizures (n = 12)",
        "a tonic attack (A)",
        "one inch (in)",
        "It was atrial. Septal defect (ASD)",
        "atrial septal defect (XYZ)",
        "atrial septal defect (ASD",
        "(ASD)",
    ],
)
def test_other_brackets_define_nothing(text):
    assert pairs(text) == []


def reference_long_form(words, short):
    """By initials if they spell it, else by the shortest run that holds its letters in order."""
    words, short = words[-min(len(short) + 5, 2 * len(short)) :], short.lower()
    runs = [words[start:] for start in reversed(range(len(words)))]

    def holds(run):
        letters = iter("".join(run)[1:])
        return run[0][0] == short[0] and all(letter in letters for letter in short[1:])

    initials = [run for run in runs if "".join(word[0] for word in run) == short]
    return next((" ".join(run) for run in initials or filter(holds, runs)), "")


@settings(max_examples=200)
@given(
    st.lists(st.text("bcd", min_size=3, max_size=4), min_size=1, max_size=7),
    st.text("BCD", min_size=2, max_size=4),
)
def test_kernel_agrees_with_the_definition(words, short):
    long = reference_long_form(words, short)
    expected = [(short, long)] * (len(long) >= len(short) + 3)
    assert pairs(f"{' '.join(words)} ({short})") == expected


def test_a_defined_abbreviation_takes_its_long_forms_sense_from_then_on():
    text = "A murmur, a hole: ASD. Autism spectrum disorder (ASD) came later. ASDs and a murmur."
    assert [term for _, term in found(text)] == ["T:09", "T:10", "T:10", "T:10"]


def test_the_short_form_need_not_be_in_the_lexicon():
    assert found("UH-1 (umbilical hernia 1) or umbilical hernia (U-H): U-H, not U.")[-2:] == [
        ("U-H", "T:06"),
        ("U-H", "T:06"),
    ]


def test_a_long_form_that_is_no_term_silences_its_short_form():
    assert found("The average standard deviation (ASD) fell. ASD is low.", senses="none") == []


def test_a_second_definition_replaces_the_first():
    text = "Autism spectrum disorder (ASD). Atrial septal defect (ASD). ASD."
    assert found(text)[-1] == ("ASD", "T:09")


def test_a_definition_stays_in_its_document():
    results = clinic().annotate_many(["umbilical hernia (UH)", "UH", "umbilical", "hernia (UH)"])
    assert [result.terms for result in results] == [["T:06"], [], [], ["T:05"]]


def test_most_abbreviations_of_real_abstracts_are_found(shared_data):
    with gzip.open(shared_data / "gold" / "ab3p_dev.jsonl.gz") as file:
        records = list(map(json.loads, file))
    ours = {(it["id"], *pair) for it in records for pair in pairs(it["text"])}
    gold = {(it["id"], pair["short"], pair["long"]) for it in records for pair in it["pairs"]}
    assert len(ours & gold) > 0.94 * len(ours)
    assert len(ours & gold) > 0.8 * len(gold)
