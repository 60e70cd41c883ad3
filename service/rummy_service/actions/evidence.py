"""A game as it stands, for a replay or a dispute. These must work on a damaged game too."""

from rummy_events.cases.evidence import Evidence
from rummy_events.chain.findings import Finding
from rummy_events.chain.fold import Game
from rummy_events.store.errors import DamagedGame
from rummy_service.access.caller import Caller
from rummy_service.access.visibility import admit, may_see
from rummy_service.wiring import Parts


def gather_evidence(parts: Parts, caller: Caller, game_id: str) -> tuple[Game | None, Evidence]:
    """Of a damaged game, the part before the damage. That may be nothing, for the operator."""
    try:
        game = parts.ledger.load_afresh(game_id)
    except DamagedGame as damage:
        intact = damage.intact
        # Damage among the first events hides who sat down.
        knows_seats = intact is not None and intact.table.status != "waiting"
        if not caller.is_operator and not (intact and knows_seats and may_see(caller, intact)):
            raise
        found = Finding(damage.seq, "broken_chain", str(damage))
        return intact, Evidence(parts.keys, damage=found)
    admit(caller, game)
    return game, Evidence(parts.keys, parts.signer.sign(game))
