"""The luck report, which answers "Am I always dealt bad cards?"."""

from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from rummy_proof.fairness.chance import ERRORS_IN_95, Count, errors_to_be_unusual, total
from rummy_proof.fairness.figures import Luck, Measure

LuckVerdict: TypeAlias = Annotated[
    Literal["too_few_hands", "ordinary", "unlucky", "lucky", "mixed"], Meta(title="LuckVerdict")
]

FEWEST_HANDS: Final = 30
# With less variance than this, a count is too skewed for the normal approximation.
_LEAST_VARIANCE: Final = 10

_WORDS: Final[dict[Measure, str]] = {
    "pairs": "pairs dealt",
    "near_runs": "near-runs dealt",
    "threes": "threes of a kind or in a row dealt",
    "wilds": "wild cards dealt",
    "fitting_draws": "draws that fitted",
}
_CAVEAT: Final = (
    "This is evidence, not proof. Fair cards look unusual in about one report in a hundred, more "
    "if you keep looking, and slight or rare rigging would not show. To prove a deal fair, play "
    "from a signed seat and verify the game."
)


class LuckLine(Struct, frozen=True):
    measure: Annotated[Measure, Meta(title="LuckMeasure")]
    text: str
    seen: int
    expected: float
    """What a fair shuffle gives on average, in the very same hands."""
    low: float
    high: float
    """A fair shuffle gives from `low` to `high` about 95 times in 100."""
    unusual: bool
    """Whether the result is further from `expected` than chance explains. The test allows for the
    report having several measures."""


class LuckReport(Struct, frozen=True):
    games: int
    hands: int
    draws: int
    """The number of cards drawn from the stock."""
    measures: list[LuckLine]
    verdict: LuckVerdict
    conclusion: str
    caveat: str


def luck_report(games: Sequence[Luck]) -> LuckReport:
    """`games` holds one player's luck in each game that they played."""
    hands, draws = sum(each.hands for each in games), sum(each.draws for each in games)
    counts = {name: total(x.counts[name] for x in games if name in x.counts) for name in _WORDS}
    lines = list(_lines(counts, may_judge=hands >= FEWEST_HANDS))
    verdict, conclusion = _conclude(hands, lines)
    return LuckReport(len(games), hands, draws, lines, verdict, conclusion, _CAVEAT)


def _lines(counts: dict[Measure, Count], *, may_judge: bool) -> Iterator[LuckLine]:
    judged = [name for name, count in counts.items() if count.variance >= _LEAST_VARIANCE]
    far = errors_to_be_unusual(tails=2 * len(judged))
    for name, (seen, expected, variance) in counts.items():
        if expected:
            margin = ERRORS_IN_95 * sqrt(variance)
            low, high = round(max(expected - margin, 0), 1), round(expected + margin, 1)
            unusual = may_judge and name in judged and abs(seen - expected) > far * sqrt(variance)
            yield LuckLine(name, _WORDS[name], seen, round(expected, 1), low, high, unusual)


def _conclude(hands: int, lines: list[LuckLine]) -> tuple[LuckVerdict, str]:
    """The operator reads the same words as the player, so they never say "you"."""
    if hands < FEWEST_HANDS:
        return "too_few_hands", (
            f"It is too soon to say. That takes {FEWEST_HANDS} hands in games that have ended, "
            f"and this report has {hands}."
        )
    if not (odd := [line for line in lines if line.unusual]):
        words = f"Over {hands} hands, the cards have been about what a fair shuffle gives."
        if any(not line.low <= line.seen <= line.high for line in lines):
            words += " Not every count is in its usual range, but with several that often happens."
        return "ordinary", words
    details = "; ".join(
        f"{x.seen} {x.text}, where chance gives {x.low:.0f} to {x.high:.0f}" for x in odd
    )
    verdict: LuckVerdict
    if all(line.seen < line.expected for line in odd):
        verdict, how = "unlucky", "worse"
    elif all(line.seen > line.expected for line in odd):
        verdict, how = "lucky", "better"
    else:
        verdict, how = "mixed", "in some ways better and in others worse"
    return verdict, (
        f"Over {hands} hands, the cards have been {how} than chance easily explains: {details}."
    )
