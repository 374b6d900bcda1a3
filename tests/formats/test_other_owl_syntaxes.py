import pytest

from ontosense.errors import InputError
from ontosense.formats import read_resource

OWL = "http://www.w3.org/2002/07/owl#"


@pytest.mark.parametrize(
    ("text", "syntax"),
    [
        (f'<?xml version="1.0"?><Ontology xmlns="{OWL}" ontologyIRI="x:o"/>', "OWL/XML"),
        (f'<!DOCTYPE Ontology [<!ENTITY a "b">]>\n<o:Ontology xmlns:o="{OWL}"/>', "OWL/XML"),
        ("Prefix( my-o: = <http://x.test/> )\nOntology()", "functional"),
        ("# No name.\nOntology(\nDeclaration(Class(<http://x.test/A>)))", "functional"),
        ("Prefix: my-o: <http://x.test/>\nOntology:\nClass: my-o:A\n", "Manchester"),
        ("Ontology: <http://x.test/o>\nClass: <http://x.test/A>\n", "Manchester"),
    ],
)
def test_a_syntax_that_is_not_read_is_named(write, text, syntax):
    with pytest.raises(InputError, match=f"this is .*{syntax}.* RDF/XML"):
        read_resource(write(text))


def test_turtle_may_quote_another_syntax(write):
    text = f'<x:a> a <{OWL}Class> ; <x:note> """Write\nOntology(<x:o>)""" .'
    assert len(read_resource(write(text)).terms) == 1
