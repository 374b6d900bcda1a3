import pytest

from ontosense.errors import InputError
from ontosense.formats import read_resource
from ontosense.formats.semantic_groups import groups_of_types
from ontosense.records import Selection, Synonym


def name(cui, text, language="ENG", status="P", source="MSH", suppress="N"):
    return f"{cui}|{language}|{status}|L|PF|S|Y|A||||{source}|PT|D|{text}|0|{suppress}||\n"


def edge(first, kind, second, label=""):
    return f"{first}|A|AUI|{kind}|{second}|A|AUI|{label}|R||MSH|MSH|||N||\n"


@pytest.fixture
def folder(write, tmp_path):
    names = [
        name("C1", "Cor", status="S"),
        name("C1", "Heart"),
        name("C1", "Old", suppress="O"),
        name("C1", "Coeur", language="FRE", source="MSHFRE"),
        name("C2", "Organ", source="NCI"),
        name("C3", "Valve"),
    ]
    edges = [edge("C1", "PAR", "C2"), edge("C1", "SIB", "C3"), edge("C1", "RO", "C3", "part_of")]
    write("".join(names), "MRCONSO.RRF.gz")
    write("".join(edges), "MRREL.RRF")
    write("C1|A|AT||MSH|A pump.|N||\nC1|A|AT||MSHFRE|Une pompe.|N||\n", "MRDEF.RRF")
    write("C1|T023|A1|Body Part|AT||\n", "MRSTY.RRF")
    return tmp_path


def test_a_concept_has_its_preferred_name_and_no_suppressed_or_foreign_one(folder):
    heart = read_resource(folder).terms[0]
    assert (heart.id, heart.name, heart.synonyms) == ("UMLS:C1", "Heart", [Synonym("Cor")])
    assert heart.definitions == ["A pump."]


def test_edges_point_from_child_and_part_and_never_to_siblings(folder):
    heart, _, valve = read_resource(folder).terms
    assert (heart.parents, heart.relations) == (["UMLS:C2"], [])
    assert valve.relations == [("part_of", "UMLS:C1")]


def test_languages_and_sources_select(folder):
    assert [t.name for t in read_resource(folder, Selection(languages=("fre",))).terms] == ["Coeur"]
    assert [t.parents for t in read_resource(folder, Selection(sources=("MSH",))).terms] == [[], []]
    with pytest.raises(InputError, match="Did you mean MSH"):
        read_resource(folder, Selection(sources=("MESH",)))


def test_later_tables_regroup_types(folder, write):
    def groups(*tables):
        return (
            read_resource(folder, Selection(semantic_groups=tuple(map(str, tables))))
            .terms[0]
            .groups
        )

    assert groups() == ["ANAT"]
    write("BODY|Anatomy|T023|Body Part\n", "SemGroups.txt")
    assert groups() == ["BODY"]
    by_name, by_tui = write("group,type\nMINE,body part\n", "a.csv"), write("T023\tLAST\n")
    assert groups(by_name) == ["MINE"]
    assert groups(by_name, by_tui) == ["LAST"]
    with pytest.raises(InputError, match="Did you mean body part"):
        groups(write("Body Prat\tX\n"))


def test_a_table_may_be_split_inside_a_row(write, tmp_path):
    text = name("C1", "Heart") + name("C2", "Organ")
    write(text[:60], "META/MRCONSO.RRF.aa.gz")
    write(text[60:], "META/MRCONSO.RRF.ab.gz")
    assert [term.name for term in read_resource(tmp_path).terms] == ["Heart", "Organ"]


def test_a_missing_or_cut_off_mrconso_is_an_error(write, tmp_path):
    with pytest.raises(InputError, match="no MRCONSO"):
        read_resource(tmp_path)
    write(name("C1", "Heart")[:-9], "MRCONSO.RRF")
    with pytest.raises(InputError, match=r"line 1.*cut off"):
        read_resource(tmp_path)


def test_the_default_groups_are_nlms(shared_data):
    assert groups_of_types([], {}) == groups_of_types([shared_data / "umls" / "SemGroups.txt"], {})
