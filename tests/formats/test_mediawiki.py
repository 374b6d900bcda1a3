from xml.sax.saxutils import escape

import pytest

from ontosense.errors import InputError
from ontosense.formats import read_resource
from ontosense.records import Selection

PAGES = {
    "Sequence alignment (biology)": (
        "{{Infobox|a={{b}}\n|c=d\n}}\n[[File:A.png|thumb|An [[image]]]]\n{|\n|cell\n|}\n"
        "An '''alignment''' ({{IPA|x}}) arranges [[DNA|sequences]].<ref>A&nbsp;book</ref>\n\n"
        "More.\n==History==\n[[category:sequence_analysis|key]]"
    ),
    "Aligning": "#REDIRECT [[sequence alignment (biology)]]",
    "C++": "A language. <!-- [[Category:Bioinformatics]] -->",
    "Alignment": "It may mean: {{disambiguation}} [[Category:Bioinformatics]]",
    "Category:Sequence analysis": "[[Category:Bioinformatics]]",
    "Category:Bioinformatics": "[[Category:Sequence analysis]]",
}
EXPORT = '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{}</mediawiki>'.format(
    "".join(
        f"<page><title>{title}</title><ns>{14 if ':' in title else 0}</ns>"
        f"<revision><text>Old.</text></revision><revision><text>{escape(text)}</text></revision>"
        "</page>"
        for title, text in PAGES.items()
    )
)


def test_an_article_has_its_redirects_and_first_paragraph(write):
    alignment, language = read_resource(write(EXPORT)).terms
    assert alignment.id == "Wikipedia:Sequence_alignment_(biology)"
    assert [synonym.text for synonym in alignment.synonyms] == ["Aligning", "Sequence alignment"]
    assert alignment.definitions == ["An alignment arranges sequences."]
    assert language.id == "Wikipedia:C%2B%2B"


def test_a_category_takes_its_subcategories_even_in_a_cycle(write):
    (term,) = read_resource(write(EXPORT), Selection(categories=("Category:bioinformatics",))).terms
    assert (term.name, term.groups) == ("Sequence alignment (biology)", ["Bioinformatics"])


def test_an_unknown_category_is_an_error_with_the_nearest(write):
    with pytest.raises(InputError, match="Did you mean Bioinformatics"):
        read_resource(write(EXPORT), Selection(categories=("Bioinformatic",)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXPORT[:-12], "cut off"),
        ('<!DOCTYPE mediawiki [<!ENTITY a "b">]>' + EXPORT, "no XML entities"),
        ("<mediawiki><page>" + "<a>" * 200, "nest at most"),
    ],
)
def test_broken_or_dangerous_xml_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_resource(write(text))
