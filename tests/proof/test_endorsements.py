"""Which keys follow from those that a reader trusts."""

import pytest
from msgspec.structs import replace

from rummy_proof.chain.ed25519 import PrivateKey
from rummy_proof.chain.endorsements import Endorsement, leading_to, trusted_keys
from tests.support.exports import endorsement_of, public_key

PRIVATE = {name: f"{ord(name):02x}" * 32 for name in "abcd"}
KEYS = {name: public_key(key) for name, key in PRIVATE.items()}


def steps(text):
    return [Endorsement(**endorsement_of(KEYS[new], PRIVATE[old])) for old, new in text.split()]


def keys(names):
    return [KEYS[name] for name in names]


def test_an_endorsement_signs_the_documented_text():
    assert [Endorsement.of(KEYS["b"], by=PrivateKey(PRIVATE["a"]))] == steps("ab")


@pytest.mark.parametrize(
    ("given", "made", "withdrawn", "trusted"),
    [
        ("a", "bc ab", "", "abc"),
        ("b", "ab bc", "", "bc"),
        ("a", "ab ba aa", "", "ab"),
        ("a", "ab cd", "", "ab"),
        ("", "ab", "", ""),
        ("a", "ab bc", "a", ""),
        ("a", "ab bc", "b", "a"),
        ("ac", "ab bc cd", "b", "acd"),
        ("a", "ab bc ac", "b", "ac"),
    ],
)
def test_trust_goes_forward_and_never_through_a_withdrawn_key(given, made, withdrawn, trusted):
    assert trusted_keys(keys(given), steps(made), keys(withdrawn)) == keys(trusted)


def test_a_forgery_counts_for_nothing_and_hides_nothing():
    (genuine,) = steps("ab")
    forged = [replace(genuine, new=KEYS["c"]), replace(genuine, signature="not hex")]
    assert trusted_keys(keys("a"), forged) == keys("a")
    assert trusted_keys(keys("a"), [*forged, genuine]) == keys("ab")


def test_a_receipt_needs_only_the_endorsements_that_lead_to_its_key():
    assert list(leading_to(KEYS["c"], steps("ab ba bc cd ad"))) == steps("ab ba bc")
