import pytest

from ontosense.errors import InputError
from ontosense.formats import read_resource
from ontosense.records import Synonym, Term


def test_a_plain_table_is_named_by_its_ids(write):
    text = "id\tname\tsynonyms\tdefinition\tparents\tgroup\nM:1\tA\tb, c|d\tDef.\tM:2|M:3\tCHED\n"
    resource = read_resource(write(text))
    synonyms = [Synonym("b, c"), Synonym("d")]
    assert resource.name == "M"
    assert resource.terms == [Term("M:1", "A", synonyms, ["Def."], ["M:2", "M:3"], groups=["CHED"])]


def test_a_table_of_bare_ids_is_named_by_its_file(write):
    assert read_resource(write("id,name\n1,red\n", "colours.csv.gz")).name == "colours"


def test_a_missing_column_is_named(write):
    with pytest.raises(InputError, match="a column named name"):
        read_resource(write("id,parents\nM:1,M:2\n"))


def test_bioportal_gives_scopes_replacements_and_relations(write):
    oio = "http://www.geneontology.org/formats/oboInOwl#"
    text = (
        "Class ID,Preferred Label,Synonyms,Definitions,Obsolete,Parents,has topic,"
        f"{oio}hasNarrowSynonym,{oio}replacedBy,notRecommendedForAnnotation\n"
        'X:1,One,a|b,"First, best.",FALSE,X:0,X:2,b,,TRUE\n'
        "X:2,Two,,,TRUE,,,,X:1,\n"
    )
    one, two = read_resource(write(text)).terms
    assert set(one.synonyms) == {Synonym("a"), Synonym("b", "narrow")}
    assert (one.definitions, one.parents, one.recommended) == (["First, best."], ["X:0"], False)
    assert one.relations == [("has_topic", "X:2")]
    assert (two.obsolete, two.replaced_by) == (True, ["X:1"])
