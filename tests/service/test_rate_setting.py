"""The forms in which an operator may write RUMMY_RATE_LIMIT."""

import pytest

from rummy_service.settings import CannotStart, Settings

DAY = 24 * 3600
REQUIRED = {
    "REDIS_URL": "redis://127.0.0.1",
    "DATABASE_URL": "sqlite:///archive.sqlite",
    "RUMMY_SIGNING_KEY": "1" * 64,
    "RUMMY_OPERATOR_TOKEN": "secret",
}


def rate(typed):
    return Settings.read({**REQUIRED, "RUMMY_RATE_LIMIT": typed}).rate_limit


@pytest.mark.parametrize(
    ("typed", "amount", "seconds", "shown"),
    [
        ("100/second", 100, 1, "100 per 1 second"),
        ("1000/10 seconds", 1000, 10, "1000 per 10 second"),
        ("1000/10seconds", 1000, 10, "1000 per 10 second"),
        ("5 per minute", 5, 60, "5 per 1 minute"),
        ("5per2minute", 5, 120, "5 per 2 minute"),
        (" 7\t/  3 HOURS ", 7, 3 * 3600, "7 per 3 hour"),
        ("007 PER Day", 7, DAY, "7 per 1 day"),
        ("9/2 months", 9, 60 * DAY, "9 per 2 month"),
        ("9/years", 9, 360 * DAY, "9 per 1 year"),
        ("0/second", 0, 1, "0 per 1 second"),
        ("8/0 minutes", 8, 60, "8 per 1 minute"),
        ("10/second; 50/minute", 10, 1, "10 per 1 second"),
        ("50/minute,10/second | 99/hour", 50, 60, "50 per 1 minute"),
        ("10/second:;50/minute", 10, 1, "10 per 1 second"),
    ],
)
def test_a_rate_means_what_it_did_in_0_2_0(typed, amount, seconds, shown):
    found = rate(typed)
    assert (found.amount, found.seconds, str(found)) == (amount, seconds, shown)


def test_the_default_and_off():
    assert str(Settings.read(REQUIRED).rate_limit) == "1000 per 10 second"
    assert rate("off") is None and rate("OFF") is None


@pytest.mark.parametrize(
    "typed",
    [
        *("100", "100/", "/second", "100 second", "100/s", "100/week", "-1/second", "1.5/second"),
        *("1/0.5 seconds", "1,000/hour", "10/second;", "10/second; 50/fortnight", "none"),
    ],
)
def test_anything_else_is_refused_with_an_example(typed):
    with pytest.raises(CannotStart, match="RUMMY_RATE_LIMIT must be `off`, or a rate like `100/s"):
        rate(typed)
