"""Lies about the stored record, and about the key that signs for it."""

from tests.lies.hooks import is_reveal
from tests.support.exports import KEY, PRIVATE_KEY, as_listed, endorsement_of, public_key
from tests.support.lying_proxy import of_type, problem


def cut_before_the_receipt(liar):
    def cut(path, body):
        for name in {"items", "events"} & body.keys():
            if resigned := of_type([x for x in body[name] if "type" in x], "resigned"):
                del body[name][body[name].index(resigned[0]) :]

    liar.on_reply = cut
    liar.download = lambda story: story[: of_type(story, "resigned")[0]["seq"] - 1]


def lose_the_game(liar):
    def deny(path, body):
        is_lost = liar.has_heard_a_reveal and body is None and path.startswith("/v1/games/")
        return problem(404, "not_found") if is_lost else None

    liar.on_request, liar.download = deny, lambda story: None


def a_new_key(list_it, *, in_mid_game=False):
    """`list_it` changes the reply of `/v1/keys`, given the private key that was used before."""

    def tell(liar):
        old = liar.private_key

        def switch(path, body):
            if is_reveal(path, body) if in_mid_game else path == "/v1/games" and "id" in body:
                liar.private_key = PRIVATE_KEY
            if path == "/v1/keys" and liar.private_key == PRIVATE_KEY:
                list_it(body, old)

        liar.on_reply = switch

    return tell


def unendorsed(listing, old):
    listing["items"].insert(0, {"key": KEY, "current": True})


def endorsed(listing, old):
    listing["items"].insert(0, as_listed(endorsement_of(KEY, old)))


def endorsed_by_itself(listing, old):
    listing["items"].insert(0, as_listed(endorsement_of(KEY) | {"old": public_key(old)}))


def endorsed_by_a_withdrawn_key(listing, old):
    listing.update(items=[as_listed(endorsement_of(KEY, old))], withdrawn=[public_key(old)])
