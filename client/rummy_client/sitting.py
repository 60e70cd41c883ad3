"""Taking a seat, going back to it, and giving it up; and the host's changes to other seats."""

from collections.abc import Iterable

from rummy_client.api import shaped
from rummy_client.checks.clocks import Instant
from rummy_client.checks.findings import Wrong
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.errors import ClientError, Refused, SignedOut
from rummy_client.verifier import GameVerifier
from rummy_game.events import SeatTaken


def take_up(verifier: GameVerifier, *, is_new: bool) -> None:
    """Take the seat, or resume from wherever an earlier run stopped. Each step is repeatable."""
    kept, history = verifier.kept, verifier.history
    if kept.stage == "left" and not kept.reveal:
        raise ClientError("The player has no seat at that table.")
    history.load()
    if kept.stage == "sitting":
        sent_at = Instant.now()
        seq = _sit(verifier)
        if is_new and seq:
            verifier.sent_at[seq] = sent_at
    if kept.stage != "over":
        history.fetch()
    for receipt in history.receipts:
        history.compare(receipt)
    verifier.check()
    verifier.view()


def leave(verifier: GameVerifier) -> None:
    """Leave the table. The intent is saved first, so that the seat is not resumed after a crash."""
    kept, stage = verifier.kept, verifier.kept.stage
    kept.stage = "left"
    verifier.save()
    try:
        verifier.player.api.call("DELETE", f"{verifier.history.path}/seats/me")
    except Refused as refused:
        # A retry gets one of these codes if the first try worked and its reply was lost.
        if refused.code not in ("not_found", "not_seated", "game_not_playing"):
            kept.stage = stage
            verifier.save()
            raise
    verifier.player.reveals.note_cancelled(kept.game)


def add_bot(verifier: GameVerifier, level: str, seat: int | None) -> None:
    history = verifier.history
    history.fetch()
    known = len(history.records)
    agree_to(verifier, [level])
    try:
        reply = verifier.player.api.post(f"{history.path}/seats", {"bot": level, **_choice(seat)})
    except Refused:
        verifier.kept.terms.changes.pop()
        verifier.save()
        raise
    history.keep(shaped(reply, ViewExcerpt))
    verifier.check()
    arrivals = [x.event for x in history.records[known:] if isinstance(x.event, SeatTaken)]
    if not any(each.bot == level and seat in (None, each.seat) for each in arrivals):
        detail = f"The server accepted the {level} bot, and the record does not seat it as asked."
        raise Wrong(known + 1, "wrong_setup", detail)


def agree_to(verifier: GameVerifier, changes: Iterable[str | int]) -> None:
    verifier.kept.terms.changes.extend(changes)
    verifier.save()


def _choice(seat: int | None) -> dict[str, int]:
    return {} if seat is None else {"seat": seat}


def _sit(verifier: GameVerifier) -> int | None:
    """Returns the `seq` of the event that seats the player."""
    kept, history = verifier.kept, verifier.history
    body = {"invite": kept.invite, "key": kept.key, "seal": kept.seal, **_choice(kept.chosen_seat)}
    try:
        reply = verifier.player.api.post(f"{history.path}/seats", body, key=kept.seal)
    except SignedOut:
        # Keep the stage: an earlier try may have taken the seat before the player was signed out.
        raise
    except Refused as refused:
        # A crashed run may have taken the seat, so long ago that its idempotency key has expired.
        if refused.code == "already_seated":
            history.fetch()
        if not _seated_at(verifier):
            kept.stage = "left"
            verifier.save()
            raise
    else:
        history.keep(shaped(reply, ViewExcerpt))
    kept.stage = "seated"
    verifier.save()
    return _seated_at(verifier)


def _seated_at(verifier: GameVerifier) -> int | None:
    seal, records = verifier.kept.seal, verifier.history.records
    return next((each.seq for each in records if getattr(each.event, "seal", None) == seal), None)
