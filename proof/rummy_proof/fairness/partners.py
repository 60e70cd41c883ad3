"""The partners report, which answers "Are those two colluding?"."""

from collections import Counter
from collections.abc import Iterable, Mapping
from heapq import nlargest
from typing import Annotated, Final, Literal, TypeAlias, get_args

from msgspec import Meta, Struct

from rummy_proof.fairness.chance import ERRORS_IN_95, errors_to_be_unusual
from rummy_proof.fairness.comparing import FEWEST_HANDS, Comparison, Flows, Order, order_of
from rummy_proof.fairness.figures import Figures

PartnersVerdict: TypeAlias = Annotated[
    Literal["too_few_hands", "ordinary", "unusual"], Meta(title="PartnersVerdict")
]

MOST_PARTNERS: Final = 20
_LINKS: Final = 5
_CAVEAT: Final = (
    "This is evidence, not proof. Honest players can look unusual, so among many reports some "
    "will. Friends meet often, and two who only share what they hold would not show. Read the "
    "hands before you act."
)


class FeedingRates(Struct, frozen=True):
    """Each rate says how many more discards in 100 fitted the taker's cards than if the giver had
    picked them at random."""

    hands: int
    """The number of hands for which there was other play to compare with."""
    between_them: float
    giver_to_others: float
    others_to_taker: float
    among_others: float
    excess: float
    """`between_them` minus the highest of three baselines: `giver_to_others`, `others_to_taker`,
    and the sum of those two minus `among_others`."""
    low: float
    high: float
    """`low` to `high` is a cautious 95% interval for `excess`."""


class FeedingLine(Struct, frozen=True):
    giver: str
    taker: str
    order: Annotated[Order, Meta(title="PlayingOrder")]
    """Whether the taker played just after the giver."""
    hands: int
    discards: int
    fitted: int
    """The discards that were wild, or that made three of a kind or three in a row with the taker's
    cards."""
    taken: int
    rates: FeedingRates | None
    """Null if there are too few hands."""
    unusual: bool
    """Whether the excess is more than chance explains. The test allows for the number of lines in
    this report."""
    links: list[str]
    """The paths of the hands with the most feeding, at most one from a game."""


class Partner(Struct, frozen=True):
    player: str
    games: int
    usual_games: float | None
    """The mean number of games with each of the player's other partners. Null if there are no
    others."""
    feeding: list[FeedingLine]


class PartnersReport(Struct, frozen=True):
    games: int
    people_met: int
    partners: list[Partner]
    """The 20 people whom the player met most often, starting with the most met."""
    verdict: PartnersVerdict
    conclusion: str
    caveat: str


def people_met(player: str, games: Iterable[Figures]) -> list[tuple[str, int]]:
    """Each person whom the player met and in how many games, most games first."""
    tables = (game.players for game in games if player in game.players)
    met = Counter(each for players in tables for each in players if each and each != player)
    return sorted(met.items(), key=lambda each: (-each[1], each[0]))


def partners_report(player: str, games: Mapping[str, Figures]) -> PartnersReport:
    """`games` holds, by id, the player's games and also their partners', for comparison."""
    own = {name: game for name, game in games.items() if player in game.players}
    met, flows = people_met(player, own.values()), Flows(games.values())
    ways = {
        other: [
            (giver, taker, order)
            for giver, taker in ((player, other), (other, player))
            for order in get_args(Order)
            if flows.between(giver, taker, order).discards
        ]
        for other, _ in met[:MOST_PARTNERS]
    }
    compared = {way: found for x in ways.values() for way in x if (found := flows.compare(*way))}
    far, fed = errors_to_be_unusual(tails=len(compared)), _fed_hands(player, own)

    def line(way: tuple[str, str, Order]) -> FeedingLine:
        flow, found = flows.between(*way), compared.get(way)
        return FeedingLine(
            *way,
            hands=flow.hands,
            discards=flow.discards,
            fitted=flow.fitted,
            taken=flow.taken,
            rates=_rates(found) if found else None,
            unusual=found is not None and found.excess > far * found.error,
            links=[f"/v1/games/{x}/hands/{n}" for _, x, n in nlargest(_LINKS, fed.get(way, []))],
        )

    meetings = sum(count for _, count in met)
    partners = [
        Partner(
            other,
            count,
            round((meetings - count) / (len(met) - 1), 1) if len(met) > 1 else None,
            list(map(line, ways[other])),
        )
        for other, count in met[:MOST_PARTNERS]
    ]
    verdict, conclusion = _conclude([each for partner in partners for each in partner.feeding])
    return PartnersReport(len(own), len(met), partners, verdict, conclusion, _CAVEAT)


def _fed_hands(
    player: str, games: Mapping[str, Figures]
) -> dict[tuple[str | None, str | None, Order], list[tuple[float, str, int]]]:
    found: dict[tuple[str | None, str | None, Order], list[tuple[float, str, int]]] = {}
    for name, game in games.items():
        for each in game.feeding:
            pair = game.players[each.giver], game.players[each.taker]
            if each.top_surplus > 0 and player in pair:
                hand = each.top_surplus, name, each.top_hand
                found.setdefault((*pair, order_of(game, each)), []).append(hand)
    return found


def _rates(found: Comparison) -> FeedingRates:
    excess, margin = found.excess, ERRORS_IN_95 * found.error
    rates = found.surplus, found.giver_to_others, found.others_to_taker, found.among_others
    in_100 = (round(100 * x, 1) for x in (*rates, excess, excess - margin, excess + margin))
    return FeedingRates(found.hands, *in_100)


def _conclude(lines: list[FeedingLine]) -> tuple[PartnersVerdict, str]:
    if odd := dict.fromkeys(f"{x.giver} feeds {x.taker}" for x in lines if x.unusual):
        return "unusual", f"{', and '.join(odd)} more than their play with others explains."
    if any(line.rates for line in lines):
        return "ordinary", (
            "Where there are hands enough to compare, this player feeds and is fed about as their "
            "play with others would suggest."
        )
    return "too_few_hands", (
        f"It is too soon to say. That takes {FEWEST_HANDS} hands with one partner, and hands in "
        "which each of the two sits the same way with other players."
    )
