"""Games that do not go to plan, played against the server as a platform would."""

import pytest

from tests.support.games import DEALER_KEY, DOT_OUT, follow, names, replaced, sealed_setup, table

STAKES = {"chip_value": 100, "currency": "USD", "fee_basis_points": 275}
GUARD = {"dealer_key": DEALER_KEY}


def test_a_game_with_a_fee_loses_a_player_pays_out_and_verifies(client):
    first = client.ok("games", **sealed_setup(4, stakes=STAKES, allow_leaving=True))
    state = follow(client, first, **GUARD)[0]["state"]
    state = client.ok("leave", state=state, seat=1, **GUARD)["state"]
    end = client.ok("play", state=state, **GUARD)
    assert sorted(payout["net"] for payout in end["payouts"]) == [-300, -300, -300, 867]
    assert (end["payouts"][1]["net"], end["fee"]) == (-300, 33)
    assert client.ok("verify", start=first["state"], end=end["state"])["valid"]


@pytest.mark.parametrize("moves", [0, 1, 2])
def test_a_void_refunds_everyone_and_verifies(client, moves):
    first = update = client.ok("games", **sealed_setup(stakes=STAKES))
    for _ in range(moves):
        update, _ = follow(client, update, **GUARD)
    end = client.ok("void", state=update["state"], **GUARD)
    assert ([payout["net"] for payout in end["payouts"]], end["fee"]) == ([0, 0, 0], 0)
    assert client.ok("play", state=end["state"], **GUARD)["state"] == end["state"]
    assert client.ok("verify", start=first["state"], end=end["state"])["valid"]


def test_nobody_leaves_a_sealed_game_unless_it_said_so_and_never_in_seeding(client):
    state = client.ok("games", **sealed_setup(hashed=()))["state"]
    problem = client.post("leave", {"state": state, "seat": 0, **GUARD}).json()
    assert (problem["code"], "Call play" in problem["detail"]) == ("illegal_leave", True)
    state = client.ok("games", **sealed_setup(allow_leaving=True))["state"]
    assert client.refused("leave", state=state, seat=0, **GUARD)[0] == "wrong_phase"


def test_zero_and_false_are_left_out_of_a_state_and_break_no_signature(client):
    stakes = STAKES | {"fee_basis_points": 0}
    setup = sealed_setup(stakes=stakes, carried_pot=0, allow_leaving=False)
    state = padded = client.ok("games", **setup)["state"]
    for path, value in [
        (("carried_pot",), 0),
        (("stakes", "fee_basis_points"), 0),
        (("seal", "allow_leaving"), False),
    ]:
        assert f"'{path[-1]}'" not in str(state)
        padded = replaced(padded, path, value)
    assert client.ok("play", state=padded, **GUARD)["state"] == state


def test_the_largest_fee_is_exact_and_a_cap_alone_takes_nothing(client):
    players = [{"name": "A", "chips": 1}, {"name": "B", "chips": 1998}]
    # The share ends in .9999, which a float would round up.
    chip_value = 999_999_992_999
    for terms, fee in [({"fee_basis_points": 4999}, 999_300_093_003_899), ({"fee_cap": 5}, None)]:
        stakes = {"chip_value": chip_value, "currency": "USD"} | terms
        state = client.ok("games", players=players, stakes=stakes)["state"]
        end = client.ok("leave", state=state, seat=1)
        assert end.get("fee") == fee
        assert end["payouts"][0]["paid_out"] == 1999 * chip_value - (fee or 0)


def test_an_unwon_pot_is_played_for_in_the_next_game(client):
    unwon = client.ok("roll", state=table([1, 0], rules=DOT_OUT, pot=5), faces=["center"])["state"]
    rematch = client.ok("games", players=names(2), stakes=STAKES, carried_pot=unwon["pot"])
    assert rematch["state"]["pot"] == 6
    end = client.ok("play", state=rematch["state"])
    assert max(payout["paid_out"] for payout in end["payouts"]) == 1200 - 33


def test_a_void_is_not_counted_as_a_won_game(client):
    def counts():
        lines = client.get("/metrics").text.splitlines()
        found = dict(line.split() for line in lines if '"classic"' in line)
        series = [
            'lcr_games_finished_total{variant="classic"}',
            'lcr_games_unwon_total{reason="void",variant="classic"}',
            'lcr_players_left_total{variant="classic"}',
        ]
        return [float(found.get(name, 0)) for name in series]

    won, unwon, left = counts()
    client.ok("void", state=client.ok("leave", state=table(), seat=1)["state"])
    assert counts() == [won, unwon + 1, left + 1]
