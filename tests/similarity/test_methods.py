import pytest

from ontosense.errors import InputError
from ontosense.similarity import Method


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("Resnik:BMA", "resnik:best-pairs-symmetric:mean"),
        ("lin:best_pairs", "lin:best-pairs:median"),
        ("simui", "jaccard:groupwise"),
        ("hrss:all-pairs:p99.9", "hrss:all-pairs:p99.9"),
    ],
)
def test_a_method_is_written_in_full(text, full):
    assert str(Method.parse(text)) == full


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("resnick:bma", "Did you mean resnik"),
        ("resnik:bestpairs", "Did you mean best-pairs"),
        ("resnik:best-pairs:meen", "Did you mean mean"),
        ("resnik", "METRIC:AGGREGATION"),
        ("simgc", "Did you mean simgic"),
        ("lin:groupwise", "no groupwise form"),
        ("resnik:bma:median", "takes no summary"),
        ("resnik:all-pairs:p101", "p0 to p100"),
        ("", "unknown method"),
    ],
)
def test_a_bad_method_gets_the_nearest_choice(text, advice):
    with pytest.raises(InputError, match=advice):
        Method.parse(text)
