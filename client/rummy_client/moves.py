"""Signs a command, sends it, and checks that the record agrees with the server's answer."""

from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rummy_client.api import shaped
from rummy_client.checks.clocks import Instant
from rummy_client.checks.findings import Wrong
from rummy_client.checks.kept import Signed
from rummy_client.checks.seat_state import ViewExcerpt
from rummy_client.errors import IllegalCommand, OtherDeviceNeeded, Refused, TableChanged
from rummy_client.history import History
from rummy_client.verifier import GameVerifier
from rummy_game.absence import come_back
from rummy_game.commands import Buy, Command, Pass, Resign, Return, Reveal, spelled
from rummy_game.decide import check_may_move
from rummy_game.narration import narrate
from rummy_game.rules import View
from rummy_proof.chain.signed_moves import move_text
from rummy_refusals import Refusal


class _Accepted(Struct):
    events: list[dict[str, Any]]
    view: ViewExcerpt


def move(verifier: GameVerifier, command: Command) -> bool:
    view = verifier.view()
    try:
        if not isinstance(command, Command) or isinstance(command, Reveal):
            raise TypeError("a move is one of rummy_game.commands, other than Reveal")
        command = spelled(msgspec.convert(msgspec.to_builtins(command), Command))
        if isinstance(command, Buy | Pass) and command.offer is None:
            command = replace(command, offer=view.table.offer)
        if view.table.status != "playing" or not view.own.is_a_contender:
            check_may_move(view.table, view.seat)
        elif isinstance(command, Return):
            come_back(view.table, view.seat)
        elif not (isinstance(command, Resign) or view.own.is_away):
            check_may_move(view.table, view.seat)
    except (TypeError, ValueError, msgspec.ValidationError, Refusal) as error:
        raise IllegalCommand(f"{command!r} cannot be sent: {error}") from None
    if view.own.is_away and not isinstance(command, Resign | Return):
        seen = len(verifier.state.seen)
        move(verifier, Return())
        # The command was chosen for this position, and must not be signed onto a later one.
        if len(verifier.state.seen) > seen + 1 or view.seat not in view.table.now.to_act:
            return False
        return move(verifier, command)
    return _send(verifier, view, command, _sign(verifier, view, command))


def reveal(verifier: GameVerifier) -> None:
    """Reveal the entropy. Call this only once `SeatState` has checked the full table's terms."""
    kept, view = verifier.kept, verifier.view()
    if not kept.sat_here:
        raise OtherDeviceNeeded(
            f"Game {kept.game} cannot start until it is opened on the device that sat down, which "
            "alone can add your share to the shuffle. If that device is lost, leave the table."
        )
    command = Reveal(kept.entropy)
    if kept.reveal is None:
        if changes := verifier.state.unknown_changes():
            raise TableChanged(list(map(narrate, changes)))
        kept.cancelled_before = verifier.player.reveals.cancelled()
        kept.reveal = _sign(verifier, view, command)
    elif not verifier.history.passes_through(kept.reveal.seq, kept.reveal.hash):
        detail = "The player has signed its entropy onto another history of this table."
        raise Wrong(kept.reveal.seq, "contradicted_receipt", detail)
    verifier.save()
    verifier.player.reveals.note(kept.game)
    _send(verifier, view, command, kept.reveal)


def _sign(verifier: GameVerifier, view: View, command: Command) -> Signed:
    head = verifier.state.seen[-1]
    text = move_text(view.table.id, view.seat, head.seq, head.hash, msgspec.to_builtins(command))
    return Signed(head.seq, head.hash, verifier.signing_key.sign(text))


def _send(verifier: GameVerifier, view: View, command: Command, signed: Signed) -> bool:
    """Send a signed command. Returns False if the game had moved on.

    No `expected_seq` is sent. The signature already names the head, and unlike `expected_seq` it
    stays valid while other seats answer the same offer or reveal.
    """
    history, seen = verifier.history, len(verifier.state.seen)
    mark = {"seq": signed.seq, "signature": signed.signature}
    body = {**msgspec.to_builtins(command), "signed": mark}
    # Each call has a new idempotency key, so an accepted move was not played before `sent_at`.
    sent_at = Instant.now()
    try:
        reply = verifier.player.api.post(f"{history.path}/commands", body)
    except Refused as refused:
        if refused.status not in (409, 422) and refused.code != "not_seated":
            raise
        history.fetch()
        verifier.check()
        if _recorded_at(history, signed):
            return True
        if refused.status != 422 and len(history.records) > seen:
            return False
        is_legal = isinstance(command, Reveal | Resign | Return) or command in view.legal()
        if is_legal or refused.code in ("stale_view", "bad_signature"):
            detail = f"The server refused a move that the record allows. It says: {refused}"
            raise Wrong(seen + 1, "move_denied", detail, signed) from None
        raise IllegalCommand(f"{command!r} is against the rules. {refused}") from None
    accepted = shaped(reply, _Accepted)
    if accepted.events and accepted.events[0].get("seq") == len(history.records) + 1:
        history.extend(accepted.events)
    history.keep(accepted.view)
    if seq := _recorded_at(history, signed):
        verifier.sent_at[seq] = sent_at
    verifier.check()
    if not seq:
        detail = "The server accepted a move, and left it out of the record."
        raise Wrong(seen + 1, "move_denied", detail, signed)
    return True


def _recorded_at(history: History, signed: Signed) -> int | None:
    for record in history.records[signed.seq :]:
        if (mark := getattr(record.event, "signed", None)) and mark.signature == signed.signature:
            return record.seq
    return None
