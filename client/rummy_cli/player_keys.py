"""`rummy verify --player`: seats that were taken in a player's name without that player's key."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

import click

from rummy_proof.audit.seat_keys import SeatKey

_SHOWN_DIGITS: Final = 16
_QUOTES: Final = "\"'`\u2018\u2019\u201c\u201d"


class KnownKey(NamedTuple):
    player: str
    key: str
    """The whole key, or the first digits that a report shows."""


def known_key(typed: str) -> KnownKey:
    """Read `ID=KEY`, in any case, and with any spaces or quotes that came with it."""
    text = "".join(x for x in typed if x.isprintable() and not x.isspace() and x not in _QUOTES)
    player, equals, key = text.lower().partition("=")
    if not (player and equals):
        raise ValueError("write it as ID=KEY, with a player's id and their public key.")
    if not re.fullmatch(r"[a-z0-9_.-]{1,64}", player):
        raise ValueError(f"{player[:80]!r} is not a player's id.")
    key = key.rstrip(".\u2026")
    if not re.fullmatch("[0-9a-f]+", key) or len(key) not in (_SHOWN_DIGITS, 64):
        raise ValueError(
            f"a player's key is 64 hex digits, or the first {_SHOWN_DIGITS} as a report shows them."
        )
    return KnownKey(player, key)


class KeyCheck:
    """Compares each game's seats with the known keys, and counts every player's keys."""

    def __init__(self, known: Iterable[KnownKey]) -> None:
        self._known: dict[str, tuple[str, ...]] = {}
        for player, key in known:
            self._known[player] = (*self._known.get(player, ()), key)
        self._unseen = set(self._known)
        self._used = defaultdict[str, Counter[str]](Counter)
        self.is_asked_for = bool(self._known)
        self.has_failed = False

    def unrecognized(self, seats: Sequence[SeatKey]) -> list[SeatKey]:
        """The seats of known players that have none of their keys. Call it once for each game."""
        found = []
        for seat in seats:
            if seat.key:
                self._used[seat.player][seat.key] += 1
            self._unseen.discard(player := seat.player.lower())
            if player in self._known and not (seat.key or "").startswith(self._known[player]):
                found.append(seat)
        self.has_failed |= bool(found)
        return found

    def closing_notes(self) -> Iterator[str]:
        for player in sorted(self._unseen):
            yield f"{_label('NOT SEATED')}: player {player} has no seat in any game that was read."
        for player, keys in sorted(self._used.items()):
            if len(keys) > 1:
                uses = (
                    f"{key[:_SHOWN_DIGITS]} in {count:,} game{'s' * (count > 1)}"
                    for key, count in keys.items()
                )
                yield f"{_label('SEVERAL KEYS')}: player {player} has {', '.join(uses)}."


def in_a_line(game: str, seat: SeatKey) -> str:
    how = (
        f"has the key {seat.key[:_SHOWN_DIGITS]}, which you did not give"
        if seat.key
        else "is a plain seat, with no key"
    )
    return f"{_label('UNRECOGNIZED')}: game {game}, seat {seat.seat} of player {seat.player} {how}."


def _label(text: str) -> str:
    return click.style(text, fg="yellow", bold=True)
