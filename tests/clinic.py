"""A tiny phenotype ontology and disease corpus, small enough to work scores out by hand."""

ONTOLOGY = """\
format-version: 1.2
data-version: hp/releases/2020-01-01
ontology: hp

[Term]
id: HP:0000001
name: All

[Term]
id: HP:0000005
name: Mode of inheritance
is_a: HP:0000001

[Term]
id: HP:0000118
name: Phenotypic abnormality
is_a: HP:0000001

[Term]
id: HP:0000200
name: Eye anomaly
is_a: HP:0000118

[Term]
id: HP:0000210
name: Cataract
synonym: "Cloudy lens" EXACT []
alt_id: HP:0000219
is_a: HP:0000200

[Term]
id: HP:0000220
name: Myopia
is_a: HP:0000200

[Term]
id: HP:0000300
name: Brain anomaly
is_a: HP:0000118

[Term]
id: HP:0000310
name: Seizure
is_a: HP:0000300

[Term]
id: HP:0000320
name: Ataxia
is_a: HP:0000300

[Term]
id: HP:0000400
name: Tall stature
is_a: HP:0000118

[Term]
id: HP:0000900
name: obsolete Fit
is_obsolete: true
replaced_by: HP:0000310
"""

ITEMS = """\
id\tname\tterm
D:1\tLens disease\tHP:0000210
D:1\tLens disease\tHP:0000310
D:2\tShort sight\tHP:0000220
D:2\tShort sight\tHP:0000005
D:3\tFalling sickness\tHP:0000310
D:3\tFalling sickness\tHP:0000320
D:4\tGigantism\tHP:0000400
D:5\tNothing known\t
"""


def write_clinic(folder):
    (folder / "hp.obo").write_text(ONTOLOGY)
    (folder / "items.tsv").write_text(ITEMS)
    return folder / "hp.obo", folder / "items.tsv"
