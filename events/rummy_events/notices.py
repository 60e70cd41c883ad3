"""A notice as it is stored, and as a feed or a webhook shows it."""

from collections.abc import Iterable, Sequence
from typing import Final, cast

import msgspec
from msgspec import UNSET, Struct, UnsetType
from redis import Redis

from rummy_events.accounts import Account
from rummy_events.store.redis import keys
from rummy_proof.chain.wire import Moment
from rummy_proof.views.notices import Kind
from rummy_tournament.ids import tournament_of


class Notice(Struct, frozen=True, array_like=True, omit_defaults=True):
    type: Kind
    player: str
    game: str
    seq: int
    deadline: Moment | None = None
    dispute: str | None = None
    round: int | None = None


read_notice: Final = msgspec.json.Decoder(Notice).decode


class NoticeView(Struct, frozen=True):
    """A notice may come twice, and one that is out of date may be dropped. A notice that still
    applies is never lost."""

    type: Kind
    """`your_turn` comes once for a whole turn or offer, so play until `legal` is empty.
    `game_ended` is also sent for a cancelled table, and to a host who has no seat. After
    `game_ruled`, read the game's rulings. Only a tournament's director gets `round_ended` and
    `dispute_opened`."""
    player: str
    """Whom the notice is for. For a host or a director, this may be an app's own id."""
    game: str
    """In `tournament_ended` and `round_ended`, this and `seq` are the tournament's."""
    seq: int
    """The game's last event when the notice was made."""
    deadline: Moment | None
    tournament: str | UnsetType = UNSET
    """Only in a notice about a tournament or one of its games."""
    dispute: str | UnsetType = UNSET
    """Only in `dispute_opened` and `dispute_ruled`."""
    round: int | UnsetType = UNSET
    """Only in `round_ended`."""
    external_id: str | UnsetType | None = UNSET
    """Only in an app's notices: its own id for the user. Null if the notice is for the app itself,
    or the player has been erased."""


def shown_to_player(notices: Iterable[Notice]) -> list[NoticeView]:
    return [_shown(each, UNSET) for each in notices]


def shown_to_app(redis: Redis, notices: Sequence[Notice]) -> list[NoticeView]:
    """No notice stores an external id. It is looked up now, so that an erasure leaves no copy."""
    accounts = accounts_of(redis, notices)
    return [_shown(each, accounts.get(each.player, Account()).external_id) for each in notices]


def accounts_of(redis: Redis, notices: Iterable[Notice]) -> dict[str, Account]:
    owners = list({each.player for each in notices})
    names = [keys.ACCOUNT(each) for each in owners]
    stored = cast("list[bytes | None]", redis.mget(names) if names else [])
    return {owner: Account.read(text) for owner, text in zip(owners, stored, strict=True) if text}


def _shown(notice: Notice, external_id: str | UnsetType | None) -> NoticeView:
    is_about_a_game = notice.type not in ("tournament_ended", "round_ended")
    return NoticeView(
        notice.type,
        notice.player,
        notice.game,
        notice.seq,
        notice.deadline,
        (tournament_of(notice.game) or UNSET) if is_about_a_game else notice.game,
        notice.dispute or UNSET,
        notice.round or UNSET,
        external_id,
    )
