"""Lies about the deal, and ways to turn one down."""

from rummy_game.cards import PACK
from tests.lies.hooks import is_reveal
from tests.support.lying_proxy import follow_with, problem
from tests.support.signing import Pen

PEN = Pen("the operator")


def a_deal_at_once(events):
    if len(events) == 3:
        turn = {"turn": 0, "phase": "draw", "to_act": [0]}
        deal = {"hand": 1, "dealer": 1, "upcard": "AS", "card_counts": [1, 1], "stock_count": 49}
        follow_with(events, "hand_dealt", **deal, next=turn)
        events[-1].update(last=3, private={"cards": ["KS"]})


def another_card(event):
    cards = event["private"]["cards"]
    cards[0] = next(card for card in PACK if card not in cards)


def leaves_matches(times):
    """The stooge sees the victim's reveal, and so the deal, before it makes its own."""

    def tell(liar):
        stooges = []

        def sit_or_decide(path, body):
            game = path.rpartition("/")[0]
            if path.endswith("/seats"):
                stooges.append(stooge := liar.stooge())
                assert stooge.sit(game, key=PEN.key, seal=PEN.seal(body["id"])).ok
            elif is_reveal(path, body) and len(stooges) <= times:
                assert stooges[-1].delete(f"{game}/seats/me").ok
            elif is_reveal(path, body):
                for command in ({"type": "reveal", "entropy": PEN.entropy}, {"type": "resign"}):
                    signed = PEN.signed(stooges[-1].view(game), command)
                    assert stooges[-1].post(f"{game}/commands", signed).ok

        liar.on_reply = sit_or_decide

    return tell


def hides_cancellations(liar):
    """Each reveal is answered as a lost place would be, and that table is then said to be over."""
    leaves_matches(99)(liar)
    leave, refused = liar.on_reply, set()

    def refuse(path, body):
        leave(path, body)
        return problem(409, "game_full") if is_reveal(path, body) else None

    def deny(path, body):
        game = "/".join(path.split("/")[:4])
        if body and body.get("type") == "reveal":
            refused.add(game)
        elif game in refused:
            refused.remove(game)
            hidden.add(game)
            return problem(409, "game_full")
        return (200, {"status": "finished"}, {}) if game in hidden else None

    hidden = set()
    liar.on_reply, liar.on_request = refuse, deny
