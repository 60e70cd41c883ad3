"""The arena's intervals when it has very few deals to go by."""

import pytest

from rummy_bots.arena import Deal, Played, estimate, rate, share


def deals_won_by(winners):
    return [
        Deal(seed, [Played(("a", "b"), (0, 0), ("ab".index(winner),), (0, 0))])
        for seed, winner in enumerate(winners)
    ]


@pytest.mark.parametrize(
    ("winners", "due"), [("a", (1, 1)), ("ab", (1 / 2, 1 / 2)), ("abb", (1 / 3, 2 / 3))]
)
def test_an_interval_is_no_wider_than_it_takes_to_hold_every_share(winners, due):
    assert rate(deals_won_by(winners), "a") == pytest.approx(due)


def test_the_interval_of_a_difference_is_at_most_all_of_the_wins():
    assert share([1, -1, 1]) == pytest.approx((1 / 3, 1))


def test_the_widest_interval_of_a_hundred_deals_is_not_cut():
    assert rate(deals_won_by("ab" * 50), "a") == estimate([1, 0] * 50)
    assert share([1, -1] * 50) == estimate([1, -1] * 50)
