import pytest

from ontosense.errors import UnknownTermError
from ontosense.ontology import assemble
from ontosense.records import Resource, Synonym, Term


def ontology_of(*terms, **resource):
    return assemble([Resource("t", list(terms), **resource)])


def resolved(ontology, text):
    key, replaced = ontology.resolve(text)
    return ontology.id_of(key), replaced


@pytest.mark.parametrize(
    ("given", "id", "spellings"),
    [
        (
            "HP:0001250",
            "HP:0001250",
            "hp:0001250 HP_0001250 http://purl.obolibrary.org/obo/HP_0001250",
        ),
        (
            "http://edamontology.org/topic_0080",
            "EDAM:topic_0080",
            "topic_0080 EDAM_topic:0080 http://edamontology.org/topic_0080",
        ),
        ("http://purl.obolibrary.org/obo/NCBITaxon_Union_0000030", "NCBITaxon_Union:0000030", ""),
        ("http://example.org/onto#blast", "t:blast", "http://example.org/onto#blast"),
        ("UMLS:C0000005", "UMLS:C0000005", "C0000005"),
    ],
)
def test_every_spelling_of_an_id_is_the_same_term(given, id, spellings):
    ontology = ontology_of(Term(given))
    for spelling in [id, f" {id} ", *spellings.split()]:
        assert resolved(ontology, spelling) == (id, False)


def test_a_declared_prefix_stands_for_its_iris():
    ontology = ontology_of(Term("XX:1"), prefixes={"XX": "http://example.org/x/"})
    assert resolved(ontology, "http://example.org/x/1") == ("XX:1", False)


def test_two_undeclared_namespaces_never_share_a_prefix():
    ontology = ontology_of(Term("http://example.org/a#x"), Term("http://example.org/b#x"))
    assert len(ontology) == 2


def test_ids_that_differ_only_in_case_stay_apart():
    ontology = ontology_of(Term("W:AIDS"), Term("W:Aids"))
    assert [resolved(ontology, id)[0] for id in ("W:AIDS", "W:Aids")] == ["W:AIDS", "W:Aids"]


def obsolete(id, **fields):
    return Term(id, obsolete=True, **fields)


def test_an_alt_id_and_a_chain_of_replacements_lead_to_the_current_id():
    ontology = ontology_of(
        Term("T:1", alt_ids=["T:9"]),
        obsolete("T:2", replaced_by=["T:3"]),
        obsolete("T:3", replaced_by=["T:9"]),
    )
    assert {resolved(ontology, id) for id in ("T:9", "T:2", "T:3")} == {("T:1", True)}


def test_replaced_by_outranks_alt_id():
    ontology = ontology_of(
        Term("T:1", alt_ids=["T:3"]), Term("T:2"), obsolete("T:3", replaced_by=["T:2"])
    )
    assert resolved(ontology, "T:3") == ("T:2", True)


@pytest.mark.parametrize("field", ["replaced_by", "consider"])
def test_several_successors_are_only_suggested(field):
    ontology = ontology_of(Term("T:1"), Term("T:2"), obsolete("T:3", **{field: ["T:1", "T:2"]}))
    with pytest.raises(UnknownTermError, match=r"T:3 is obsolete\. Consider T:1 or T:2"):
        ontology.resolve("T:3")


def test_replacements_that_go_round_in_a_circle_resolve_to_nothing():
    ontology = ontology_of(
        obsolete("T:1", replaced_by=["T:2"]), obsolete("T:2", replaced_by=["T:1"])
    )
    assert ontology.find("T:1") is None


def test_a_label_outranks_another_terms_synonym_and_only_exact_synonyms_count():
    ontology = ontology_of(
        Term("T:1", "Fit"),
        Term("T:2", "Seizure", [Synonym("fit"), Synonym("Ictus"), Synonym("Spell", "related")]),
    )
    assert [resolved(ontology, name)[0] for name in ("FIT", "ictus")] == ["T:1", "T:2"]
    assert ontology.recognise("Spell") is None


def test_a_name_of_two_terms_is_an_error_that_lists_both():
    with pytest.raises(UnknownTermError, match=r"T:1 \(Cold\), T:2 \(cold\)"):
        ontology_of(Term("T:1", "Cold"), Term("T:2", "cold")).resolve("cold")


def test_hpos_own_contradictions_are_settled_by_replaced_by(hpo):
    assert resolved(hpo.ontology, "HP:0007901") == ("HP:0000479", True)
    with pytest.raises(UnknownTermError, match=r"HP:0045074.* or HP:0045075"):
        hpo.ontology.resolve("HP:0000535")
