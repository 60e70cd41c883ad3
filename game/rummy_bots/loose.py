"""Which cards of a large hand are in no meld yet, where melds are built up in the hand."""

from rummy_game.cards import Cards, without
from rummy_game.moves.first_meld import MeetMinimum
from rummy_game.rules import Rules, View
from rummy_game.rules.groups import Arranger, pure_runs
from rummy_game.rules.packing import Group, pack


def is_built_up(rules: Rules) -> bool:
    """Whether a hand is built up before it is shown: to declare it, or to meet a minimum."""
    return rules.declares or rules.move(MeetMinimum) is not None


def loose(view: View, cards: Cards) -> Cards:
    """The natural cards that are in no meld.

    In games that declare, runs come first: other melds do not count until there are two runs.
    """
    melding, value = view.rules.melding, view.rules.scoring.value
    if view.rules.declares:
        left = Arranger(melding.wilds, value).least(cards).left
    else:
        melds = [Group(each) for each in melding.melds_in(cards, longest=5)]
        left = without(
            cards, (x for number in pack(cards, melds, value) for x in melds[number].cards)
        )
    return tuple(card for card in left if card not in melding.wilds)


def lacks_a_pure_run(view: View, cards: Cards) -> bool:
    return view.rules.declares and not any(pure_runs(cards))
