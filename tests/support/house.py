"""The house, with a clock that the test turns, and a phone that calls it."""

import csv
import io
import secrets
from collections import Counter
from hashlib import sha256

import books
import requests
from app import create_app
from cardroom import Cardroom
from house_settings import Settings
from requests.adapters import HTTPAdapter
from sweeper import Sweeper

from tests.support.games import DEALER_KEY


class House:
    """One process of it. Another on the same database is a restart, or a second process."""

    def __init__(self, service, database, now=1000.0, **settings):
        self.now = now
        settings = Settings(service, str(database), DEALER_KEY, **settings)
        self.cardroom = Cardroom(settings, lambda: self.now)
        self.app, self.sweeper = create_app(self.cardroom), Sweeper(self.cardroom)

    def run_for(self, seconds):
        for passed in [0, *[1] * seconds]:
            self.now += passed
            self.sweeper.tick()
            self.sweeper.sweep()

    def command(self, *args):
        result = self.app.test_cli_runner().invoke(args=list(map(str, args)))
        return result.exit_code, result.output

    def phone(self, name):
        return Phone(self.app.test_client(), name)

    def deal(self, *names):
        return deal([self.phone(name) for name in names])

    def begin(self, *names):
        return begin([self.phone(name) for name in names])

    def books(self):
        return books_of(self.cardroom.database)


class Phone:
    def __init__(self, client, name):
        self.client, self.name, self.seed = client, name, None

    def send(self, path, body):
        answer = self.client.get(path) if body is None else self.client.post(path, json=body)
        return answer.status_code, answer.json

    def ok(self, path, **body):
        status, answer = self.send(path, None if path in ("/table", "/terms") else body)
        assert status == 200, answer
        return answer

    def view(self):
        return self.ok("/table")

    def state(self):
        return self.view()["update"]["state"]

    def game(self):
        return self.state()["seal"]["game_id"]

    def sit(self):
        self.seed = secrets.token_hex()
        return self.ok("/sit", name=self.name, seed_hash=hash_of(self.seed))

    def give_seed(self):
        return self.ok("/seed", game=self.game(), seed=self.seed)

    def move_to(self, house):
        """The same browser, whose next request reaches another process."""
        name = house.app.session_interface.get_cookie_name(house.app)
        cookie, self.client = self.client.get_cookie(name), house.app.test_client()
        self.client.set_cookie(name, cookie.value)


class HttpPhone(Phone):
    """A phone that calls a running house."""

    def __init__(self, url, name):
        super().__init__(requests.Session(), name)
        self.url = url
        # A browser asks again if the server closes an idle connection just as it is used.
        self.client.mount(url, HTTPAdapter(max_retries=1))
        # Looking for a proxy at each request would take the house's CPU in the benchmark.
        self.client.trust_env = False

    def send(self, path, body):
        method = "GET" if body is None else "POST"
        answer = self.client.request(method, self.url + path, json=body, timeout=30)
        return answer.status_code, answer.json()


def hash_of(seed):
    return sha256(seed.encode(errors="surrogatepass")).hexdigest()


def deal(phones):
    for phone in phones:
        phone.sit()
    phones[0].ok("/deal")
    return phones


def begin(phones):
    for phone in deal(phones):
        phone.give_seed()
    return phones


def play_out(phones):
    while due := (update := phones[0].view()["update"]).get("next"):
        state = update["state"]
        phones[due["seat"]].ok("/roll", game=state["seal"]["game_id"], step=state["step"])
    return update


def books_of(database):
    """Their lines, once each game is seen to sum to zero."""
    file, sums = io.StringIO(), Counter()
    with database.reading() as db:
        books.export(db, file)
    lines = list(csv.DictReader(io.StringIO(file.getvalue())))
    for line in lines:
        sums[line["game"]] += int(line["net"])
    assert not any(sums.values()), sums
    return lines


def nets(lines):
    return sorted(int(line["net"]) for line in lines)


def during_the_next_call(house, action):
    """`action` happens after the service has answered, and before the house stores that."""
    dealer, post = house.cardroom.dealer, house.cardroom.dealer.post

    def slow_post(path, **body):
        try:
            return post(path, **body)
        finally:
            if path != "public-keys":
                dealer.post = post
                action()

    dealer.post = slow_post
