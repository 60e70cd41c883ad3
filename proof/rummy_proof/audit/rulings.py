"""The rulings that an export mentions. No signature covers them, so they change no verdict."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import UNSET, Struct

from rummy_game.results import Effect
from rummy_proof import times
from rummy_proof.audit.report import ExportedRuling


class _AsSaved(Struct):
    """A ruling whose time may have been respelled."""

    at: str
    effect: Effect


def read_rulings(value: Any) -> list[ExportedRuling] | None:
    """None if they cannot be read, as when a later release has another effect."""
    try:
        found = msgspec.convert([] if value is None else value, list[_AsSaved])
    except msgspec.ValidationError:
        return None
    rulings = [ExportedRuling(times.respell(each.at), each.effect) for each in found]
    return rulings if all(map(_is_whole, rulings)) else None


def in_words(rulings: Sequence[ExportedRuling] | None) -> str | None:
    if rulings is None:
        return "The file's rulings cannot be read, and were ignored."
    if not rulings:
        return None
    at, effect = rulings[-1].at, rulings[-1].effect
    ruled = {
        "void": "the game is void",
        "stands": "the result stands",
        "forfeit": f"seat {effect.seat} forfeits the game",
    }[effect.type]
    return f"The operator ruled at {at} that {ruled}. That is the operator's word."


def _is_whole(ruling: ExportedRuling) -> bool:
    seat = ruling.effect.seat
    is_apt = seat in range(100) if ruling.effect.type == "forfeit" else seat is UNSET
    return bool(ruling.at) and is_apt
