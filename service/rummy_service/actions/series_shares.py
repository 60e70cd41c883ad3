"""Letting others read the whole standings of a series."""

from rummy_events.games.metadata import Share
from rummy_service.access.caller import Caller
from rummy_service.access.limits import SERIES_SHARES_OF_A_HOST, SHARES
from rummy_service.actions.pages import Page
from rummy_service.actions.shares import NewShare, ShareView, issue_share
from rummy_service.wiring import Services


def create_share(services: Services, caller: Caller, series: str, key: str | None) -> NewShare:
    host = caller.as_host()

    def store(share: Share) -> None:
        services.series_shares.add(series, share, SHARES, SERIES_SHARES_OF_A_HOST)
        # The host may have been erased since this request began. Nothing would remove the share.
        account = services.players.find(host)
        if account and account.is_erased:
            services.series_shares.erase(host)
            services.players.check_current(caller)

    return issue_share(services, caller, f"series_shares.create:{series}", key, store)


def list_shares(services: Services, caller: Caller, series: str) -> Page[ShareView]:
    shares = services.series_shares.of_series(caller.as_host(), series)
    return Page([ShareView(x.id, x.by, x.at) for x in shares], None)


def revoke_share(services: Services, caller: Caller, series: str, share: str) -> Page[ShareView]:
    services.series_shares.revoke(caller.as_host(), series, share)
    return list_shares(services, caller, series)
