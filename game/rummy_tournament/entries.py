"""Entering, alone or with partners, and withdrawing."""

from collections.abc import Sequence
from typing import Final

from rummy_refusals import Refusal, invalid
from rummy_tournament import guards
from rummy_tournament.consequences import move_on
from rummy_tournament.events import Entered, EntryWithdrawn, Event, PartnersNamed, WithdrawnBy
from rummy_tournament.evolve import Batch
from rummy_tournament.state import Tournament

_MOST_ENTRIES_EACH: Final = 10
"""A withdrawn entry keeps its number. Without a limit, one player could grow the list for ever."""
_MOST_IN_ALL: Final = 10_000
"""Entries, withdrawn or not, and players who wait for partners. Each request reads them all."""


def enter(state: Tournament, player: str, partners: Sequence[str] = ()) -> list[Event]:
    """The caller has checked the invite, and that the partners are players."""
    check_takes_entries(state)
    needed = len(state.terms.game.sides[0]) - 1
    if len(partners) != needed:
        reason = f"Name exactly {needed}." if needed else "This game is played without partners."
        raise invalid("partners", reason)
    if len(side := {player, *partners}) <= needed:
        raise invalid("partners", "Name each partner once, and not yourself.")
    for each in (player, *partners):
        _check_may_enter(state, each, "You have" if each == player else "Your partner has")
    if len(state.entered) >= state.terms.most_entries:
        raise Refusal("game_full", f"This tournament has all its {len(state.entered)} entries.")
    if len(state.entries) + len(state.proposals) >= _MOST_IN_ALL:
        raise Refusal(
            "game_full", f"{_MOST_IN_ALL:,} have entered or asked to, which is the limit."
        )
    if all({each, *state.proposals.get(each, ())} == side for each in partners):
        return [Entered(len(state.entries), (*partners, player))]
    is_repeat = state.proposals.get(player) == tuple(partners)
    return [] if is_repeat else [PartnersNamed(player, tuple(partners))]


def check_takes_entries(state: Tournament) -> None:
    guards.check_not_ended(state)
    if state.status == "open":
        return
    if state.terms.rounds is None:
        raise Refusal("hand_in_progress", "This tournament has started, and takes no late entries.")
    if state.round >= (middle := (state.terms.rounds + 1) // 2):
        raise Refusal("hand_in_progress", f"Entries closed when round {middle} was paired.")


def withdraw(state: Tournament, player: str) -> list[Event]:
    """Withdraw the player's whole entry, or take back their naming of partners."""
    guards.check_not_ended(state)
    if player in state.proposals:
        return [PartnersNamed(player, ())]
    if (entry := state.entry_of(player)) is None:
        raise Refusal("not_seated", "You have not entered this tournament.")
    return _take_out(state, entry, "player")


def remove(state: Tournament, player: str | None, entry: int) -> list[Event]:
    """Removing one's own entry is withdrawing it."""
    if not 0 <= entry < len(state.entries):
        raise Refusal("not_found", "This tournament has no such entry.")
    is_own = player in state.entries[entry].players
    by: WithdrawnBy = (
        "player" if is_own else guards.impartial_official(state, player, "remove an entry")
    )
    guards.check_not_ended(state)
    return _take_out(state, entry, by)


def _take_out(state: Tournament, entry: int, by: WithdrawnBy) -> list[Event]:
    if state.entries[entry].has_left:
        return []
    return move_on(Batch(state, EntryWithdrawn(entry, by)))


def _check_may_enter(state: Tournament, player: str, who_has: str) -> None:
    own = [entry for entry in state.entries if player in entry.players]
    if own and not own[-1].withdrawal:
        raise Refusal("already_seated", f"{who_has} entered already.")
    if state.takes_part(player):
        raise Refusal("already_seated", f"{who_has} been withdrawn, and cannot enter twice.")
    if len(own) >= _MOST_ENTRIES_EACH:
        raise Refusal("forbidden", f"{who_has} entered {len(own)} times, which is the limit.")
