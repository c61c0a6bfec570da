"""Only games that you agreed to change what you have won or lost, and you have the last word on a
payment to you. And with any one phone dead, the others can square the list.

Ana plays one game and says that she is in the next. Then she only looks after payments to her.
Other browsers send what they like to the relay's own routes, while time passes and it restarts.
"""

import random
from collections import Counter
from itertools import permutations
from tempfile import TemporaryDirectory

import clock
import evening
import games
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from names import name_key
from presence import Presence
from store import KEEP_DEBTS_SECONDS, Store

from service.app import create_app
from tests.support.room_values import STAKES, Time, tick

IDLE, GAMES_AGREED_TO = "Ana", 2
BROWSERS = st.sampled_from(["Eve", "Eve", "Eve", "Fay", "Fay", "second", "third", "fourth"])
NAMES = st.sampled_from([IDLE, "ANA", "Ana\u0378", "Eve", "Fay", "Gus", "Bot 1"])
NUMBERS = st.sampled_from(range(12))
SERVICE = create_app({}).test_client()
# What got through, so that the test cannot pass by being refused.
DONE = Counter()


class Evening(RuleBasedStateMachine):
    def __init__(self, relay):
        super().__init__()
        self.relay, self.folder, self.time = relay, TemporaryDirectory(), Time()
        self.client, self.id, self.waited = relay.app.test_client(), None, 0
        # Whether each payment that she has ruled on is struck out, by its place.
        self.her_word = {}

    @initialize(seed=NUMBERS, how=st.sampled_from(["stays", "leaves", "is removed"]))
    def sit_down(self, seed, how):
        dice = random.Random(seed)
        games.call = lambda _, path, body: self.service(path, body, dice)
        self.restart()
        self.id = self.send("Eve", "", name="Eve", rules={"variant": "classic"}, stakes=STAKES)[
            "id"
        ]
        for name in (IDLE, "Fay"):
            self.send(name, "join", name=name)
        self.send("Eve", "start")
        self.wait(31)
        self.send(IDLE, "agree")
        if how == "leaves":
            self.send(IDLE, "leave")
        if how == "is removed":
            self.send("Eve", "remove", person=self.room.called(IDLE).id)

    @staticmethod
    def service(path, body, dice):
        """The real one, but that the clock's first move ends a game."""
        more = {"games": {"seed": str(dice.random())}, "games/play": {"max_steps": None}}
        return SERVICE.post(f"/v1/{path}", json=body | more.get(path, {})).json

    @property
    def room(self):
        return self.relay.store.latest(self.id)

    def send(self, browser, route, **body):
        path, body = f"/rooms/{self.id}/{route}", body | {"version": self.id and self.room.version}
        headers = {"X-Rooms-Token": browser.ljust(32, ".")}
        answer = self.client.post(path if self.id else "/rooms", json=body, headers=headers)
        assert answer.status_code < 500
        DONE[route] += answer.status_code == 200 and browser != IDLE
        return answer.json

    def someone(self, number):
        return self.room.people[number % len(self.room.people)].id

    @rule()
    def restart(self):
        self.relay.store = Store(f"{self.folder.name}/db", self.time)
        self.relay.store._rows("PRAGMA synchronous = OFF")
        self.relay.presence = Presence(self.time)
        self.clock = clock.Clock(self.relay.store, self.relay.presence)
        self.clock.tick()

    @rule(seconds=st.sampled_from([31, 31, 200, 5 * 3600, 7 * 86_400]))
    def wait(self, seconds):
        # A room is kept for 30 days if anyone owes money, and otherwise for six hours.
        is_owed = evening.balances(self.room.evening)[name_key(IDLE), "USD"] > 0
        limit = KEEP_DEBTS_SECONDS - self.waited if is_owed else self.room.kept_until - self.time()
        if seconds < limit:
            self.time.now, self.waited = self.time.now + seconds, self.waited + seconds
        tick(self.clock)

    @rule(
        by=BROWSERS, route=st.sampled_from(["agree", "start", "start", "leave", "computer", "move"])
    )
    def tap(self, by, route):
        self.send(by, route)

    @rule(
        by=BROWSERS, route=st.sampled_from(["join", "claim"]), name=NAMES, all_agree=st.booleans()
    )
    def ask(self, by, route, name, all_agree):
        self.send(by, route, name=name)
        for claim in self.room.claims[-1:]:
            for judge in ("Eve", "Fay", "second", "third", "fourth")[: 5 if all_agree else 1]:
                self.send(judge, "answer", claim=claim.id, agree=True)

    @rule(chip_value=st.sampled_from([None, 500]))
    def play_two_whole_games(self, chip_value):
        if chip_value:
            self.change_stakes("Eve", chip_value, "USD")
        for _ in range(2):
            self.send("Fay", "agree")
            self.send("Eve", "start")
            self.wait(31)
            self.pay_a_real_debt("Eve", 1)

    @rule(name=NAMES, number=NUMBERS)
    def gang_up(self, name, number):
        """With a new browser, once she is away, and with someone removed first."""
        self.wait(31)
        self.rule_over("Eve", "remove", number)
        self.ask(("second", "third", "fourth")[number % 3], "claim", name, all_agree=True)

    @rule(by=BROWSERS, route=st.sampled_from(["remove", "host"]), number=NUMBERS)
    def rule_over(self, by, route, number):
        for browser in (by, "Eve", "Fay"):
            self.send(browser, route, person=self.someone(number))

    @rule(
        by=BROWSERS, chip_value=st.sampled_from([25, 500]), currency=st.sampled_from(["USD", "EUR"])
    )
    def change_stakes(self, by, chip_value, currency):
        stakes = {"chip_value": chip_value, "currency": currency}
        self.send(by, "game", rules={"variant": "classic"}, stakes=stakes)

    @rule(by=BROWSERS, payer=NAMES, payee=st.none() | NAMES, units=st.sampled_from([1, 75, 5000]))
    def pay(self, by, payer, payee, units):
        payment = {"from": payer, "to": payee or by, "currency": "USD", "units": units}
        self.send(by, "pay", lines=999, **payment)

    @rule(by=BROWSERS, units=st.sampled_from([1, 75, 100]))
    def pay_a_real_debt(self, by, units):
        nets = evening.balances(self.room.evening)
        payer, _ = min(nets, key=nets.get, default=("Ana", "USD"))
        for browser in (by, "Eve", "Fay"):
            payment = {"from": payer, "to": browser, "currency": "USD", "units": units}
            self.send(browser, "pay", lines=999, **payment)

    @rule(payer=NUMBERS, payee=st.sampled_from(["Eve", "Fay"]), units=st.sampled_from([1, 9000]))
    def an_honest_payee_is_never_refused(self, payer, payee, units):
        headers = {"X-Rooms-Token": payee.ljust(32, ".")}
        for name in self.client.get(f"/rooms/{self.id}/me", headers=headers).json["names"]:
            others = [x for x in self.room.listed.values() if x != name and x[:3] != "Bot"]
            payment = {"from": others[payer % len(others)], "to": name, "currency": "USD"}
            assert self.send(payee, "pay", lines=999, units=units, **payment) == {}

    @rule(by=BROWSERS, number=NUMBERS, struck=st.booleans())
    def strike(self, by, number, struck):
        for browser in (by, "Eve", "Fay"):
            self.send(browser, "strike", line=number % len(self.room.evening), struck=struck)

    @rule(payer=st.sampled_from(["Eve", "Fay"]), is_true=st.booleans())
    def she_rules_on_a_payment(self, payer, is_true):
        """She records a true one herself, and strikes out a false one that its payer recorded."""
        payment = {"from": payer, "to": IDLE, "currency": "USD", "units": 75}
        place = len(self.room.evening)
        answer = self.send(IDLE if is_true else payer, "pay", lines=999, **payment)
        assert answer == {} or not is_true
        if answer == {}:
            assert self.send(IDLE, "strike", line=place, struck=not is_true) == {}
            self.her_word[place] = not is_true
            DONE["struck by her"] += not is_true

    @invariant()
    def she_has_the_last_word(self):
        lines = self.room.evening
        assert {place: lines[place]["isStruck"] for place in self.her_word} == self.her_word

    @invariant()
    def with_any_one_phone_dead_the_others_can_square_the_list(self):
        room = self.room
        for dead in {person.token for person in room.people if person.token}:
            after, stuck = squared_without(room, dead)
            left = {key for key, units in evening.balances(after.evening).items() if units}
            assert left <= stuck
            DONE["squared"] += len(after.evening) > len(room.evening) and not left

    @invariant()
    def she_has_lost_no_more_than_in_the_games_that_she_agreed_to(self):
        """A winner may strike a game out, and put it back."""
        lines = evening.lines_of(self.room, "game")
        played = [x | {"isStruck": False} for x in lines]
        floor, now = evening.balances(played[:GAMES_AGREED_TO]), evening.balances(lines)
        assert all(x["state"]["stakes"] == STAKES for x in played if self.seats_her(x))
        name = name_key(IDLE)
        assert (now[name, "USD"] >= floor[name, "USD"], now[name, "EUR"]) == (True, 0)
        assert not any(map(self.seats_her, played[GAMES_AGREED_TO:]))

    @staticmethod
    def seats_her(line):
        return not line["isPractice"] and any(x["name"] == IDLE for x in line["state"]["players"])

    @invariant()
    def she_keeps_her_name(self):
        headers = {"X-Rooms-Token": IDLE.ljust(32, ".")}
        assert self.client.get(f"/rooms/{self.id}/me", headers=headers).json["names"] == [IDLE]

    def teardown(self):
        self.folder.cleanup()


def squared_without(room, dead):
    """Each debtor pays a creditor, and whichever of the two has a phone records that.

    Nobody can if one phone held both names, or if the payee's is dead and the payer was removed.
    It also gives those people's keys. They need a third person to pass the money on.
    """
    nets, stuck = evening.balances(room.evening), set()
    for debtor, creditor in permutations(nets, 2):
        units, currency = min(-nets[debtor], nets[creditor]), debtor[1]
        if units <= 0 or currency != creditor[1]:
            continue
        payer, payee = room.called(debtor[0]), room.called(creditor[0])
        recorder = payee if payer.token == dead or payer.gone == "removed" else payer
        if recorder.token == dead:
            stuck |= {debtor, creditor}
            continue
        payment = {"from": payer.name, "to": payee.name, "currency": currency, "units": units}
        room = evening.pay(room, recorder.token, payment, len(room.evening), 0)
        nets.update({debtor: units, creditor: -units})
    return room, stuck


def test_the_rules_of_an_evening_hold_whatever_the_others_send(relay_app):
    limits = settings(max_examples=100, stateful_step_count=30)
    run_state_machine_as_test(lambda: Evening(relay_app), settings=limits)
    routes = "agree", "start", "join", "claim", "answer", "remove", "host", "game", "pay", "strike"
    assert [route for route in (*routes, "struck by her", "squared") if DONE[route] < 3] == []
