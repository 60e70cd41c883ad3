"""The minimum for going down, as it is shown to somebody who has no side."""

from tests.support.histories import HISTORIES, thaw


def test_a_spectator_gets_a_minimum_only_while_it_is_every_sides(operator, redis):
    game = f"/v1/games/{thaw(redis, HISTORIES['canasta-partners'])}"
    deals = [each["last"] for each in operator.events(game) if each["type"] == "hand_dealt"]
    shown = {
        tuple(seat["first_meld"] for seat in view["seats"][:2]): view["first_meld"]
        for view in (operator.view(f"{game}?at={seq}") for seq in deals)
    }
    assert shown[50, 50] == 50
    assert {minimum for (ours, theirs), minimum in shown.items() if ours != theirs} == {None}
