"""The evening works out each game's money for itself. This holds it to the engine's payouts."""

import random
from collections import Counter

from evening import balances
from names import name_key

from service.api.schemas.state import make_rules
from service.game.dice import seeded_dice
from service.game.plain import plain_money, plain_state
from service.game.setup import new_game
from service.game.state import Player, Stakes
from tests.support.games import DOT_OUT, RULES
from tests.support.tools import in_node
from tests.support.turns import random_turns


def evening(number):
    """After each game, the evening's lines, and the nets that the engine gives."""
    rng, games, lines, pot, nets = random.Random(number), [], [], None, Counter()
    for _ in range(8):
        names = rng.sample(["Mum", "Dad", "Zoe", "__proto__", "Al"], rng.randint(2, 4))
        carries = pot and rng.random() < 0.8
        if pot and not carries:
            nets, pot = give_back(nets, pot), None
            lines.append({"kind": "pot_back"})
        stakes = rng.choice([None, Stakes(25, "USD"), Stakes(100, "USD"), Stakes(7, "EUR")])
        stakes = pot["stakes"] if carries else stakes
        chips = [rng.randint(1, 4) if stakes else 3 for _ in names]
        state = new_game(
            [Player(name) for name in names],
            chips,
            make_rules(**rng.choice([*RULES, *[DOT_OUT] * 12])),
            stakes,
            carried_pot=sum(pot["shares"].values()) if carries else 0,
        )
        turns = list(random_turns(state, seeded_dice(str(rng.random())), rng))
        end = turns[-1].before if rng.random() < 0.1 else turns[-1].after
        for payout in plain_money(end).get("payouts", []) if end.is_over else []:
            nets[f"{stakes.currency} {names[payout['seat']]}"] += payout["net"]
        if end.result:
            pot = None
        elif end.no_winner == "pot_carried":
            shares = Counter(dict(zip(names, chips, strict=True)))
            pot = {"stakes": stakes, "shares": shares + (pot["shares"] if pot else Counter())}
        lines.append({"kind": "game", "state": plain_state(end)})
        games.append((lines.copy(), nets.copy()))
    return games


def give_back(nets, pot):
    for name, chips in pot["shares"].items() if pot["stakes"] else ():
        nets[f"{pot['stakes'].currency} {name}"] += chips * pot["stakes"].chip_value
    return nets


NETS = """async (evenings) => {
  const { currenciesOf, standings, tallyOf } =
    await import("./service/web/shared/evening/tally.js");
  const netsOf = (tally, currency) =>
    standings(tally).map(({ name, net }) => [`${currency} ${name}`, net(currency)]);
  return evenings.map(tallyOf).map((tally) => currenciesOf(tally).flatMap((c) => netsOf(tally, c)));
}"""


def test_the_tally_is_the_sum_of_the_engines_payouts():
    lists, wanted = zip(*(game for number in range(250) for game in evening(number)), strict=True)
    assert [Counter(dict(nets)) for nets in in_node(NETS, lists)] == list(wanted)


def test_the_relays_balances_are_the_pages():
    """A room never plays for an unwon pot, so that goes back."""
    evenings = []
    for number in range(60):
        rng, lines = random.Random(number), []
        for line in evening(number)[-1][0]:
            if line["kind"] == "game" and "carried_pot" not in line["state"]:
                payer, payee = (x["name"] for x in rng.sample(line["state"]["players"], 2))
                paid = {"from": payer.upper(), "to": payee, "currency": "USD", "units": number}
                lines += [line | {"isPractice": rng.random() < 0.2}, {"kind": "payment", **paid}]
        lines = [line | {"isStruck": rng.random() < 0.2} for line in lines]
        evenings.append([*lines, {"kind": "seat_moved", "name": "Al"}])
    shown = in_node(NETS, [[*lines, {"kind": "pot_back"}] for lines in evenings])
    for lines, nets in zip(evenings, shown, strict=True):
        on_the_page = Counter({(name_key(key[4:]), key[:3]): net for key, net in nets})
        assert on_the_page == balances(lines)
    assert sum(any(balances(lines).values()) for lines in evenings) > 50
