"""A game for programs that need no server. The manual is docs/library.md."""

import json
import secrets
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, Final, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rummy_game import lobby
from rummy_game.cards import Cards, read_cards
from rummy_game.commands import Command, spelled
from rummy_game.deal import dealt_with
from rummy_game.decide import decide
from rummy_game.events import EVENT_TYPES, By, Event, GameCreated, HandEnded, Practice, Private
from rummy_game.evolve import begin, evolve
from rummy_game.rules import View
from rummy_game.rulesets import pinned_by
from rummy_game.sampling import sample
from rummy_game.shuffle import Secret, SeedUnknown
from rummy_game.state import State
from rummy_game.table import Table
from rummy_game.view import view_of
from rummy_refusals import Refusal, invalid

LOCAL: Final = "arena-"
"""How the id of a game from `Game.start` begins. The rest of it is the seed."""


def random_seed() -> int:
    """One of 16 digits: too many for a bot to search for its cards, and still exact in JSON."""
    return 10**15 + int.from_bytes(secrets.token_bytes(16)) % (8 * 10**15)


class Game(Struct, frozen=True):
    """One position. It never changes: `play` gives the next."""

    state: State
    events: Sequence[Event] = ()
    """The events that led here from the previous position."""

    @classmethod
    def start(
        cls,
        ruleset: str,
        seats: int | None = None,
        options: Mapping[str, object] | None = None,
        *,
        seed: int | None = 0,
        decks: Sequence[str | Sequence[str]] = (),
        dealer: int | None = None,
    ) -> Self:
        """The same `seed` gives the same cards. Anyone who knows it knows them too.

        It is the arena's deal of that number. With None the cards are random.

        Each of `decks` lies on top of the pack for one hand, as in a practice game, and every view
        shows it. The rest of the pack follows unshuffled. Cards are dealt singly from the dealer's
        left.
        """
        practice = None
        if decks or dealer is not None:
            practice = Practice(dealer=dealer, decks=_read_decks(decks))
        asked = lobby.NewGame(ruleset, seats, options or {}, turn_seconds=None, practice=practice)
        seed = random_seed() if seed is None else seed
        secret = Secret(sha256(f"arena:{seed}".encode()).digest())
        facts, state = lobby.create(f"{LOCAL}{seed}", "host", asked, secret, "")
        for seat in range(len(state.table.seats)):
            more, state = lobby.sit(state, f"player-{seat}", "")
            facts += more
        return cls(state, [fact.event for fact in facts])

    @classmethod
    def sample(cls, view: View, seed: int | None = None) -> Self:
        """A game that the seat could be in. What it has seen stays, and the rest is shuffled.

        The same view and `seed` give the same game. With None it is random. Later deals are the
        sample's own, unless they are stacked.

        It knows which cards others picked up, and which discards went into a reshuffled stock. But
        a view is not a history, so a sample knows less than a player with a perfect memory:

        - With two packs, after a reshuffle, it does not know which copy of a card was drawn. It
          may put that card back in the stock, if its twin is unseen.
        - After a second reshuffle, it does not know who still holds cards from the first.
        - It ignores a stacked deck in this hand, and the cards that are shown when a game ends.
        """
        if not isinstance(view, View):
            raise TypeError(f"Give a view, as a bot is given, and not a {type(view).__name__}.")
        if not view.table.hand:
            raise Refusal("game_not_playing", "No cards have been dealt yet.")
        return cls(sample(view, secrets.token_bytes(16) if seed is None else f"{seed}".encode()))

    @property
    def table(self) -> Table:
        return self.state.table

    @property
    def is_over(self) -> bool:
        return self.table.is_over

    @property
    def to_act(self) -> int:
        """The seat that must move. In a buy there are several, and this is the first."""
        if not self.table.now.to_act:
            raise Refusal("game_not_playing", "No seat is to move: the game is not being played.")
        return self.table.now.to_act[0]

    def view(self, seat: int | None = None) -> View:
        view = view_of(self.state, self._seat(seat))
        if not view.table.id.startswith(LOCAL):
            return view
        # The id holds the seed. The commitment names the game as well, and tells nothing.
        return replace(view, table=replace(view.table, id=view.table.setup.commitment[:16]))

    @property
    def stock(self) -> Cards:
        """Top card first. No seat sees it."""
        return self.state.hidden.stock

    def legal(self) -> list[Command]:
        return self.view().legal() if self.table.now.to_act else []

    def play(self, command: Command, seat: int | None = None) -> Self:
        """Raises `Refusal`, which says why, for a move that the rules do not allow."""
        if not isinstance(command, Command):
            raise Refusal("invalid_request", f"{command!r:.80} is no command, as in `legal()`.")
        own = self.table.seats[seat := self._seat(seat)]
        by: By = "bot" if own.is_played_by_bot else "clock" if own.is_away else "player"
        try:
            command = spelled(command)
        except ValueError as error:
            raise Refusal("invalid_request", str(error)) from None
        try:
            facts, state = decide(self.state, seat, command, by)
        except SeedUnknown:
            raise Refusal("not_found", "The export does not reveal the next hand's deal.") from None
        return type(self)(state, [fact.event for fact in facts])

    def _seat(self, seat: int | None) -> int:
        if seat is not None and not 0 <= seat < len(self.table.seats):
            raise Refusal("not_found", f"The seats are 0 to {len(self.table.seats) - 1}.")
        return self.to_act if seat is None else seat


def _read_decks(decks: Sequence[str | Sequence[str]]) -> tuple[Cards, ...]:
    if isinstance(decks, str):
        raise invalid("decks", "Give a list, with one deck for each hand.")
    try:
        return tuple(map(read_cards, decks))
    except ValueError as error:
        raise invalid("decks", str(error)) from None


class _Entry(Struct):
    game: str
    seq: int
    last: int
    type: str
    data: dict[str, Any]


class _File(Struct):
    events: list[_Entry]


def load_export(export: bytes | str | Mapping[str, Any]) -> list[Game]:
    """The position after each request, from the first deal to the end of the last finished hand.

    This trusts the file: use `rummy verify` to check one. Raises `ValueError` if it is not a game.
    """
    try:
        value = json.loads(export) if isinstance(export, bytes | str) else export
        entries = msgspec.convert(value, _File).events
        return _positions(entries, [msgspec.convert(x.data, EVENT_TYPES[x.type]) for x in entries])
    except (LookupError, ValueError, Refusal, msgspec.ValidationError) as error:
        raise ValueError(f"This is not an export that this release can read: {error}") from None


def _positions(entries: list[_Entry], events: list[Event]) -> list[Game]:
    if not isinstance(setup := events[0], GameCreated):
        raise ValueError("it does not start with game_created")
    pinned_by(setup)
    if not (ends := [each for each in events if isinstance(each, HandEnded)]):
        return []
    state = begin(entries[0].game, setup, Private())
    secret = Secret(bytes.fromhex(ends[-1].seed), ends[-1].hand)
    state = replace(state, hidden=replace(state.hidden, secret=secret))
    found, batch = list[Game](), list[Event]()
    for entry, event in zip(entries[1:], events[1:], strict=True):
        try:
            state = evolve(state, event, dealt_with(state, event))
        except SeedUnknown:
            return [*found, Game(state, batch)]
        batch.append(event)
        if entry.seq == entry.last and state.table.hand:
            found.append(Game(state, batch))
            batch = []
    return found
