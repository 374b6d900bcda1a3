from hypothesis import example, given, settings
from hypothesis import strategies as st

from ontosense.annotation import AnnotateOptions
from tests.annotation.lexicons import clinic, read

PIECES = """Seizures|fever|Head|ASD|CA|SIB|domain|protein|umbilical|hernia|atrial septal defect
|(ASD)|(atrial septal defect)|et al.|et|al|2004|(2004)|described|Palo Alto|, Geneva, Switzerland
|hosted by|Institute|no|not|mother|has|noticed|and|but|in his aunt|were absent|free|www.|://|@x.org
|(|)|,|.|;|:|-|'s""".replace("\n", "").split("|")
pieces = st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", "", "\n"])).map("".join)
texts = st.lists(pieces, max_size=5).map("".join)


@settings(max_examples=300)
@given(st.lists(texts, min_size=2, max_size=8), st.sampled_from([None, 2]))
@example(["Seizures", "et al. 2004"], None)
@example(["ASD", "(atrial septal defect)"], None)
@example(["(Asthma; Seizures 2004;", ")"], None)
def test_a_document_reads_the_same_alone_and_in_a_batch(documents, window):
    options = {"all": True, "explain": True, "window": window}
    batch = clinic().annotate_many(documents, AnnotateOptions(**options))
    for document, together in zip(documents, batch, strict=True):
        alone = read(document, **options)
        assert (together.mentions, together.abbreviations) == (alone.mentions, alone.abbreviations)
