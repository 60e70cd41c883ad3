"""An arena's game as an export. No server signed it, so it has no receipt."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from rummy_game import Game
from rummy_game.events import NOTHING, Event, SeatTaken
from rummy_proof import times
from rummy_proof.chain.export import FILE_FORMAT
from rummy_proof.chain.game_records import GameRecord, exported
from rummy_proof.chain.records import GENESIS, link


def save(path: Path, seating: Sequence[str], positions: Sequence[Game]) -> None:
    game, at, records = positions[0].table.id, times.now(), list[GameRecord]()
    batches = [*_opening(positions[0], seating), *(each.events for each in positions[1:])]
    for batch in batches:
        facts, prev = (
            [(event, NOTHING) for event in batch],
            records[-1].hash if records else GENESIS,
        )
        records += link(game, facts, after=len(records), prev=prev, at=at)
    events = list(map(exported, records))
    path.write_bytes(msgspec.json.encode({"format": FILE_FORMAT, "events": events}) + b"\n")


def _opening(start: Game, seating: Sequence[str]) -> Iterator[list[Event]]:
    """The table is set, and then each seat is taken by a request of its own."""
    players, batch = list(_players(seating)), list[Event]()
    for event in start.events:
        if isinstance(event, SeatTaken):
            yield batch
            batch = [replace(event, player=players[event.seat])]
        else:
            batch.append(event)
    yield batch


def _players(seating: Sequence[str]) -> Iterator[str]:
    """A player has one seat, so a bot's second is `medium#2`."""
    for seat, name in enumerate(seating):
        earlier = seating[:seat].count(name)
        yield f"{name}#{earlier + 1}" if earlier else name


def player_names(bots: Sequence[str]) -> dict[str, str]:
    """Each bot without its folder. Any that would then share a name are numbered in order."""
    names = [re.sub(r"[^\w.:]", "_", Path(bot).name, flags=re.ASCII) for bot in bots]
    return {
        bot: f"{name}-{names[:place].count(name) + 1}" if names.count(name) > 1 else name
        for place, (bot, name) in enumerate(zip(bots, names, strict=True))
    }
