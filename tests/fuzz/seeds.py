"""A small valid file of each format, for the fuzzer to start from."""

import json

_PACKET = {
    "id": "p",
    "subject": {"sex": "MALE", "timeAtLastEncounter": {"age": {"iso8601duration": "P2Y"}}},
    "phenotypicFeatures": [{"type": {"id": "HP:1"}, "excluded": False, "description": "fits"}],
    "diseases": [{"term": {"id": "OMIM:1"}}],
    "metaData": {"resources": [{"namespacePrefix": "GO"}], "phenopacketSchemaVersion": "2.0"},
}
_NOTE = {
    "id": "1",
    "infons": {"MESH": "D1"},
    "text": "é",
    "locations": [{"offset": 2, "length": 1}],
}
_PASSAGES = [
    {"offset": 0, "infons": {}, "text": "a é", "annotations": [_NOTE]},
    {"offset": 4, "sentences": [{"offset": 4, "text": "b", "relations": [{"nodes": [{}]}]}]},
]
_PORT = {"data": {"uri": "e:data_1"}, "format": [{"uri": "e:format_1"}]}
_NODE = {
    "id": "http://purl.obolibrary.org/obo/X_1",
    "lbl": "a",
    "type": "CLASS",
    "meta": {
        "definition": {"val": "d"},
        "synonyms": [{"pred": "hasExactSynonym", "val": "b"}],
        "basicPropertyValues": [{"pred": "IAO:0100001", "val": "X:2"}],
    },
}
_EDGE = {"sub": _NODE["id"], "pred": "is_a", "obj": "X:2"}
_JSON = [
    {"id": "a", "text": "b", "terms": ["X:1"], "age": 3, "mentions": [{"start": 0, "end": 1}]},
    _PACKET,
    {"proband": _PACKET, "relatives": [_PACKET]},
    {"phenopacket": _PACKET, "diagnosis": [{"disease": {"term": {"id": "OMIM:2"}}}]},
    {"source": "s", "infons": {}, "documents": [{"id": "1", "passages": _PASSAGES}]},
    {"list": [{"biotoolsID": "a", "topic": [{"uri": "t"}], "function": [{"input": [_PORT]}]}]},
    {"graphs": [{"id": "x", "meta": {"version": "1"}, "nodes": [_NODE], "edges": [_EDGE]}]},
]
_OWL = "http://www.w3.org/2002/07/owl#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_TEXTS = [
    'A title\n\nid,hpo,text,frequency,not,sex,age\na,"1;HP:2","x\ny",1/2,,F,2y\nb,3,,5%,1,,\n',
    "id\tentity\tquality\nt\tU:1\tPATO:2\nterm\tentity\tquality\n",
    "gene;prior\nFBN1;0,5\nTTN;5%\n",
    "---\nid: p\nsubject: {sex: 1}\nphenotypicFeatures:\n- type: {id: 'HP:1'}\n  excluded: true\n",
    "FBN1, TTN\nARX 0.5\n",
    "id,name,synonyms,parents,group\nX:1,a,b|c,X:2,G\n",
    "type,group\nT028,PRGE\n",
    "Class ID,Preferred Label,Synonyms,Obsolete,Parents\nx:A_1,a,b,false,B:1\n",
    "#version: 1\ndatabase_id\tdisease_name\tqualifier\thpo_id\treference\tevidence\tonset\t"
    "frequency\tsex\tmodifier\taspect\tbiocuration\nOMIM:1\td\t\tHP:1\tP:1\tTAS\t\t1/2\t\t\tP\t\n",
    "!gaf-version: 2.2\nD\tP1\tS\tenables\tGO:1\tR:1\tIDA\t\tF\tn\ts\tprotein\t"
    "taxon:1\t20200101\tA\t\t\n",
    "!gpa-version: 1.1\nD\tP1\tNOT|part_of\tGO:1\tR:1\tECO:0000314\t\t\t20200101\tA\t\t\n",
    "!gpi-version: 1.2\nD\tP1\tS\tn\ts\tprotein\ttaxon:1\t\t\t\n",
    "#curie_map:\n#  A: http://x.test/\nsubject_id\tpredicate_id\tobject_id\tconfidence\n"
    "A:1\tskos:exactMatch\tB:1\t0.5\n",
    "1|t|A é\n1|a|b c\n1\t2\t3\té\tDisease\tD000001|-1\n1\tCID\tD1\tD2\n\n",
    "T1\tSign 0 1;2 3\ta b\nT2\tX:1 0 1\ta\nN1\tReference E1 X:1\tn\nE1\tSign:T1\n",
    '<collection><infon key="a">b</infon><document><id>1</id><passage><offset>0</offset><text>a é'
    '</text><annotation id="1"><infon key="id">D1</infon><location offset="2" length="2"/><text>é'
    '</text></annotation></passage><relation><node refid="1"/></relation></document></collection>',
    '<nexml><otu id="o" label="l"/><states><state id="s"><phenotype_character><bearer><typeref '
    'about="U:1"/></bearer><quality><typeref about="P:1"/></quality></phenotype_character></state>'
    '</states><row otu="o"><cell state="s"/></row></nexml>',
    '<mediawiki><siteinfo><namespace key="14">Category</namespace></siteinfo><page><title>A (b)'
    "</title><ns>0</ns><revision><text>{{x|y}} '''A''' is [[b|c]].&lt;ref>d&lt;/ref> &amp;#65; "
    "[[Category:E]]</text></revision></page></mediawiki>",
    "format-version: 1.2\nidspace: X http://x.test/\n\n[Term]\nid: X:1\nname: a ! b\n"
    'def: "c\\"" []\n'
    'synonym: "d" EXACT [] {e="f"}\nis_a: X:2\nrelationship: part_of X:2\nintersection_of: P:1\n'
    "intersection_of: inheres_in U:1\n\n[Typedef]\nid: part_of\nxref: BFO:0000050\n",
    f"@prefix o: <{_OWL}> . @prefix r: <{_RDFS}> .\n<x:a> a o:Class ; r:label 'a'@en ; "
    "r:subClassOf "
    "[ o:onProperty <x:p> ; o:someValuesFrom <x:b> ] ; "
    "o:equivalentClass [ o:intersectionOf (<x:b>) ] .",
    '<!DOCTYPE RDF [<!ENTITY o "x:">]>'
    '<d:RDF xmlns:d="http://www.w3.org/1999/02/22-rdf-syntax-ns#"'
    f' xmlns:o="{_OWL}"><o:Class d:about="&o;a"/></d:RDF>',
    "C0000001|ENG|P|L1|PF|S1|Y|A1||M1|D1|MSH|MH|D1|Name|0|N||\n",
]
SEEDS = [text.encode() for text in (*map(json.dumps, _JSON), *_TEXTS)]
