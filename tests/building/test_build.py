import gzip
import hashlib

import pytest

from ontosense import Index, InputError
from tests.clinic import write_clinic


@pytest.fixture
def build(tmp_path):
    def build(items, name="corpus.tsv", **options):
        (tmp_path / name).write_bytes(items if isinstance(items, bytes) else items.encode())
        return Index.build(write_clinic(tmp_path)[0], tmp_path / name, **options)

    return build


def terms_of(index, item):
    return [term.id for term in index.info(item).terms]


def test_an_index_records_its_sources_and_options(clinic):
    ontology, items = clinic.provenance.sources
    assert (ontology.file, ontology.release, items.file) == ("hp.obo", "2020-01-01", "items.tsv")
    assert (
        ontology.sha256 == hashlib.sha256((clinic.path.parent / "hp.obo").read_bytes()).hexdigest()
    )
    assert clinic.provenance.options.roots == ("HP:0000118",)
    assert clinic.provenance.items_without_terms == ["D:5"]


def test_unresolved_rows_are_counted_and_listed_and_old_ids_replaced(build):
    index = build("id\tterm\na\tHP:0000219\na\tHP:7777777\nb\tHP:7777777\nb\tHP:0000310\n")
    (report,) = index.provenance.reports
    assert [(it.term, it.rows, it.first_line) for it in report.unresolved] == [("HP:7777777", 2, 3)]
    assert report.replaced == {"HP:0000219": "HP:0000210"}
    assert terms_of(index, "a") == ["HP:0000210"]


def test_a_file_of_which_most_rows_fail_is_the_wrong_ontology(build):
    with pytest.raises(InputError, match=r"corpus.tsv, line 3: MP:1 .*wrong ontology"):
        build("id\tterm\na\tHP:0000210\na\tMP:1\nb\tMP:2\n")


def test_a_negated_row_is_no_annotation(build):
    rows = [("", "HP:0000210", ""), ("NOT", "HP:0000220", ""), ("", "HP:0000310", "0/12")]
    text = "".join(
        f"OMIM:1\tx\t{no}\t{term}\tPMID:1\tPCS\t\t{often}\t\t\tP\tx\n" for no, term, often in rows
    )
    index = build(gzip.compress(text.encode()), "phenotype.hpoa.gz")
    assert terms_of(index, "OMIM:1") == ["HP:0000210"]
    assert [term.id for term in index.info("OMIM:1").excluded] == ["HP:0000220", "HP:0000310"]


def test_ic_is_counted_after_roots_and_skipped_terms_are_filtered(build):
    items = "id\tterm\na\tHP:0000210\nb\tHP:0000220\nc\tHP:0000005\nd\tHP:0000310\n"
    index = build(items, roots="Phenotypic abnormality", skip_terms="HP:0000310")
    assert (index.info("Eye anomaly").ic, index.provenance.reports[0].filtered) == (0, 2)
    assert not index.annotate("a seizure").terms


def test_an_entrys_profile_is_its_curated_terms_else_what_its_text_yields(build):
    lines = (
        '{"id": "a", "text": "myopia", "terms": ["HP:0000310"]}\n{"id": "b", "text": "myopia"}\n'
    )
    index = build(lines, "tools.jsonl")
    assert [terms_of(index, id) for id in "ab"] == [["HP:0000310"], ["HP:0000220"]]


def test_two_indexes_never_affect_each_other(build, clinic):
    before = clinic.search("Cataract")
    other = build("id\tterm\na\tHP:0000210\nb\tHP:0000210\nc\tHP:0000310\n")
    assert other.search("Cataract").hits[0].score < before.hits[0].score
    assert clinic.search("Cataract") == before
