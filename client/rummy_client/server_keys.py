"""Which of a server's keys a client trusts."""

from msgspec import Struct

from rummy_client.api import Api, shaped
from rummy_proof.chain.endorsements import Endorsement, KeyListing, trusted_keys


class ServerKeys(Struct, kw_only=True):
    server_keys: list[str]
    """The pinned keys: those of the first visit, and those that the player has trusted since."""
    endorsements: list[Endorsement] = []
    """Never dropped, so that the server is held to a key that it no longer lists."""
    withdrawn_keys: list[str] = []

    def trusted(self) -> list[str]:
        return trusted_keys(self.server_keys, self.endorsements, self.withdrawn_keys)

    def pin(self, key: str) -> None:
        self.server_keys = list(dict.fromkeys([*self.server_keys, key]))
        self.withdrawn_keys = [each for each in self.withdrawn_keys if each != key]

    def learn(self, listing: KeyListing) -> bool:
        """Take in the server's withdrawals and endorsements. Returns whether any was new."""
        known = trusted_keys(self.server_keys, [*self.endorsements, *listing.endorsements])
        withdrawn = [x for x in known if x in listing.withdrawn and x not in self.withdrawn_keys]
        endorsements = [
            each
            for each in dict.fromkeys(listing.endorsements)
            if each.new in known and each not in self.endorsements and each.is_genuine()
        ]
        self.withdrawn_keys += withdrawn
        self.endorsements += endorsements
        return bool(withdrawn or endorsements)


def listed_keys(api: Api) -> KeyListing:
    return shaped(api.get("/v1/keys"), KeyListing)
