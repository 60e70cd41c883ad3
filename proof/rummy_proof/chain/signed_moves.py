"""A player's signature on a move. The server and the auditor check it with the same code.

It names the head that the player saw, so it fits one game, one seat and one moment.
"""

import re
from collections.abc import Callable, Mapping
from typing import Final

import msgspec

from rummy_game.commands import Command, Resign, Return
from rummy_game.events import SignedMove
from rummy_proof.chain.ed25519 import has_signed
from rummy_proof.chain.fold import RecordedGame
from rummy_proof.chain.game_records import GameRecord
from rummy_proof.chain.records import canonical
from rummy_refusals import Refusal

_SIGNATURE: Final = re.compile(r"[0-9a-f]{128}\Z")
_read_command: Final = msgspec.json.Decoder(Command).decode


def move_text(game: str, seat: int, seq: int, digest: str, command: Mapping[str, object]) -> bytes:
    return f"rummy-move/1:{game}:{seat}:{seq}:{digest}:".encode() + canonical(command)


def command_in(signed: SignedMove) -> Command | None:
    """The signed command, with its cards spelled as they were signed. None if it does not parse."""
    try:
        command: Command = _read_command(canonical(signed.command))
    except msgspec.ValidationError:
        return None
    return command


def check_signature(
    game: RecordedGame,
    seat: int,
    command: Command,
    signed: SignedMove | None,
    record_at: Callable[[int], GameRecord],
) -> None:
    """Raise a `Refusal` unless `signed` is what that seat's command needs now."""
    key = game.table.seats[seat].key
    if signed is None:
        # Resigning needs no signature, so that a lost key traps nobody at a table.
        if key and not isinstance(command, Resign):
            raise _bad(f"Seat {seat} is signed, so each of its commands needs `signed`.")
        return
    if not key:
        raise _bad(f"Seat {seat} was taken with no key, so it cannot sign.")
    if signed.seq < (oldest := _oldest_head(game, seat, command)):
        raise Refusal(
            "stale_view", f"It is signed at event {signed.seq}, but event {oldest} has come since."
        )
    text = move_text(game.id, seat, signed.seq, _head(game, signed.seq, record_at), signed.command)
    if not _SIGNATURE.match(signed.signature):
        raise _bad("A signature is 128 lower-case hex digits.")
    if not has_signed(key, text, signed.signature):
        raise _bad(f"The signature is not that of seat {seat}'s key on {text.decode()[:300]}")


def _oldest_head(game: RecordedGame, seat: int, command: Command) -> int:
    """The oldest `seq` that the signature may name.

    It need not be the newest, because several seats may answer the same offer or reveal at once.
    """
    answered = game.timeline.answered.get(seat, 1)
    return answered if isinstance(command, Resign | Return) else max(answered, game.timeline.asked)


def _head(game: RecordedGame, seq: int, record_at: Callable[[int], GameRecord]) -> str:
    if seq == game.seq:
        return game.hash
    if seq > game.seq:
        raise _bad(f"It is signed at event {seq}, but the game is at event {game.seq}.")
    if (record := record_at(seq)).last != seq:
        raise _bad(
            f"It is signed at event {seq}, which does not end a batch. Event {record.last} does."
        )
    return record.hash


def _bad(detail: str) -> Refusal:
    return Refusal("bad_signature", detail)
