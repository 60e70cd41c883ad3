"""A player's list of the disputes about their games."""

from tests.support.api import seat_people


def test_a_player_lists_the_disputes_of_their_games_newest_first(anyone, bob):
    game, (ada, cy) = seat_people(anyone, 2)
    assert ada.all_of("/v1/players/me/disputes") == []
    cy.command(game, "resign")
    claim = {"hand": 1, "claim": "?", "evidence": {"findings": ["Mine."], "kept": {}}}
    ids = [each.post(f"{game}/disputes", claim).ok["id"] for each in (ada, cy, ada)]
    ada.wait_for("/v1/players/me/disputes", lambda page: len(page["items"]) == 3)
    listed = ada.all_of("/v1/players/me/disputes?limit=2")
    assert [each["id"] for each in listed] == ids[::-1]
    assert [bool(each["evidence"]) for each in listed] == [True, False, True]
    assert bob.all_of("/v1/players/me/disputes") == []
