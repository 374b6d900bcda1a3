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
        ("resnik", "as in resnik:bma"),
        ("simgc", "Did you mean simgic"),
        ("lin:groupwise", "no groupwise form"),
        ("resnik:bma:median", "takes no summary"),
        ("resnik:all-pairs:p101", "p0 to p100"),
        ("", "unknown method"),
        ("autos", "Did you mean auto"),
        ("overlap", "auto uses it"),
    ],
)
def test_a_bad_method_gets_the_nearest_choice(text, advice):
    with pytest.raises(InputError, match=advice):
        Method.parse(text)


@pytest.mark.parametrize(
    ("text", "full"),
    [
        ("Resnik@bits@Intrinsic:BMA", "resnik@intrinsic@bits:best-pairs-symmetric:mean"),
        ("jiang@unnormalised:pooled-bma", "jiang@nats:best-pairs-pooled"),
        ("ic_coefficient:all-pairs", "ic-coefficient:all-pairs:median"),
        ("phrank@intrinsic", "phrank@intrinsic"),
    ],
)
def test_the_kind_of_ic_travels_in_the_name(text, full):
    assert str(Method.parse(text)) == full
    assert Method.parse(full) == Method.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wang@intrinsic:bma", "uses no IC"),
        ("lin@intrnsic:bma", "Did you mean intrinsic"),
        ("lin:bma@intrinsic", "@ belongs after the metric"),
        ("lin@nats@bits:bma", "not in both"),
        ("phrank:bma", "takes no aggregation"),
        ("lin:pooled-bma:max", "takes no summary"),
    ],
)
def test_a_choice_that_cannot_apply_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        Method.parse(text)
