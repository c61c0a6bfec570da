"""The rules of the house: who sits, when a game moves, and when it is paid.

It remembers nothing. Each step reads the database, calls the service outside any transaction, and
then writes once. So any number of processes can share the work, and any can die at any moment.
"""

import hashlib
import logging
import math
import time
from collections.abc import Callable, Sequence
from unicodedata import category

import books
import records
from database import Database
from dealer import Dealer, ServiceDown, ServiceRefused
from house_settings import Json, Settings
from records import Game, Row
from refusal import Refusal
from seat_names import name_key, tidy
from sqlalchemy import Connection

MAX_SEATS, MAX_NAME = 8, 24
# How long a waiting seat is kept after its page last asked.
LAPSE_SECONDS = 25
# Whoever gives no seed twice within the first of these times sits out for the second.
TWICE_SECONDS, SIT_OUT_SECONDS = 3600, 600

log = logging.getLogger("gunicorn.error")


class Cardroom:
    def __init__(self, settings: Settings, now: Callable[[], float] = time.time) -> None:
        self.settings, self.now = settings, now
        self.database = Database(settings.database)
        self.dealer = Dealer(settings.service, settings.dealer_key)
        with self.database.writing() as db:
            records.prepare(db, settings.seed_seconds)
        # gunicorn may fork after this, and two processes must not share a connection.
        self.database.engine.dispose()

    def waiting(self, db: Connection) -> Sequence[Row]:
        return records.waiting(db, self.settings.terms, self.now() - LAPSE_SECONDS)

    def sit(self, account: str, name: str, seed_hash: str) -> None:
        """To sit down is to agree to the terms."""
        name, seed_hash = tidy(name), seed_hash.lower()
        if not name_key(name) or len(name) > MAX_NAME or {"Cc", "Cs"} & set(map(category, name)):
            raise Refusal("bad_name", f"Type a name of 1 to {MAX_NAME} visible characters.", 422)
        with self.database.writing() as db:
            records.lock(db, records.LOBBY)
            records.drop_lapsed(db, self.now() - LAPSE_SECONDS)
            others = [seat for seat in self.waiting(db) if seat.account != account]
            if _is_playing(db, account):
                raise Refusal("playing", "Your game is still going.")
            self._require_not_sitting_out(records.missed_seeds(db, account))
            if records.has_seen(db, seed_hash) or seed_hash in (seat.seed_hash for seat in others):
                raise Refusal("hash_seen", "That hash has been seen before: make a fresh seed.")
            if name_key(name) in (name_key(seat.name) for seat in others):
                raise Refusal("name_taken", "Someone at the table has this name. Pick another.")
            if len(others) >= MAX_SEATS:
                raise Refusal("table_full", "The table is full. Try again once it has been dealt.")
            records.sit(db, account, name, seed_hash, self.settings.terms, self.now())

    def _require_not_sitting_out(self, missed: list[float]) -> None:
        if len(missed) < 2 or missed[0] - missed[1] > TWICE_SECONDS:
            return
        if (minutes := math.ceil((missed[0] + SIT_OUT_SECONDS - self.now()) / 60)) > 0:
            why = "Two games within an hour were called off because your seed did not come."
            raise Refusal("sitting_out", f"{why} You can sit down again in {minutes} min.")

    def keep_waiting(self, account: str) -> None:
        with self.database.writing() as db:
            records.keep_waiting(db, account, self.now())

    def stand(self, account: str) -> None:
        with self.database.writing() as db:
            records.lock(db, records.LOBBY)
            records.stand(db, account)

    def deal(self, account: str) -> None:
        with self.database.reading() as db:
            if _is_playing(db, account):
                return
            seated = _players(self.waiting(db))
        if len(seated) < 2 or account not in seated:
            raise Refusal("too_few", "A game needs you and one other player.")
        terms = dict(self.settings.terms)
        chips = terms.pop("chips")
        # No account goes into a state, since a game's link is shared and can never be changed.
        players = [player | {"chips": chips} for player in seated.values()]
        first = self.dealer.post("games", players=players, **terms, sealed=True, receipts=True)
        with self.database.writing() as db:
            records.lock(db, records.LOBBY)
            if _is_playing(db, account):
                return
            if not seated.items() <= _players(self.waiting(db)).items():
                raise Refusal("lobby_changed", "Someone has just stood up. Deal again.")
            records.add_game(db, first, list(seated), self.settings.seed_seconds, self.now())
            for each in seated:
                records.stand(db, each)

    def give_seed(self, account: str, game: str, seed: str) -> None:
        with self.database.writing() as db:
            own = _own_game(records.game(db, game, locked=True), account)
            seat = seat_of(own, account)
            promised = own.state["players"][seat.seat].get("seed_hash")
            if hashlib.sha256(seed.encode()).hexdigest() != promised:
                raise Refusal("wrong_seed", "That is not the seed whose hash you gave.", 422)
            if own.has_seed_of(seat):
                return
            if seat.has_declined or not _is_seeding(own):
                raise Refusal("called_off", "This game was called off before your seed came.")
            records.set_seed(db, game, account, seed)
            if not all(other.seed for other in own.seats if other != seat):
                return
            records.allow(db, game, 0)
        try:
            self.move_if_due(game)
        except ServiceDown as error:
            log.warning("Game %s has its seeds, and waits for the service: %s", game, error)

    def roll(self, account: str, game: str, step: int) -> None:
        with self.database.reading() as db:
            own = _own_game(records.game(db, game), account)
        # A second tap, or one that the clock beat, asks for what has already happened.
        if step < own.state["step"]:
            return
        is_their_turn = own.update.get("next", {}).get("seat") == seat_of(own, account).seat
        if own.is_over or step != own.state["step"] or not is_their_turn:
            raise Refusal("not_your_roll", "It is not your roll.")
        self._move(own)

    def move_if_due(self, game: str) -> None:
        with self.database.reading() as db:
            found, seconds = records.game(db, game), records.read_clock(db).seconds
        if found and found.due is not None and found.due <= seconds:
            self._move(found)

    def _move(self, game: Game) -> None:
        """Always from the stored state, and never from one that a player sends."""
        if _is_seeding(game):
            came = [{"seat": seat.seat, "seed": seat.seed} for seat in game.seats if seat.seed]
            # A void refunds everyone, and its record names only those whose seeds did not come.
            route = "games/reveal" if len(came) == len(game.seats) else "games/void"
            update = self.dealer.post(route, state=game.state, seeds=came)
        else:
            update = self.dealer.post("games/play", state=game.state, max_steps=1)
        with self.database.writing() as db:
            if not _is_as_it_was(db, game):
                return
            records.add_update(db, update)
            records.allow(db, game.id, self.settings.turn_seconds)
            if "payouts" in update:
                outcome = update["state"].get("no_winner", "won")
                entries = books.entries_of_end(game.seats, update)
                records.end_game(db, game.id, outcome, entries, self.now())

    def refund(self, id: str, force: bool = False) -> None:
        """It is not signed, so to a player's phone it looks like a game that was dropped."""
        with self.database.reading() as db:
            game = records.game(db, id)
        if not game or game.is_over:
            why = "That game has already ended." if game else "There is no game with that id."
            raise Refusal("no_such_game", why)
        if not force:
            self._require_dropped_key(game)
        with self.database.writing() as db:
            if not _is_as_it_was(db, game):
                raise Refusal("game_moved", "The game has just moved, so nothing was refunded.")
            records.end_game(db, id, "refunded", books.entries_of_refund(game.seats), self.now())

    def _require_dropped_key(self, game: Game) -> None:
        try:
            self.dealer.post("games/play", state=game.state, max_steps=0)
            cause = "The service still takes this game, so the house will finish it."
        except ServiceDown as error:
            cause = f"The service did not answer: {error}."
        except ServiceRefused as error:
            if error.code == "unknown_key":
                return
            cause = f"The service refused, but not for lack of the game's key: {error}."
        raise Refusal("not_refunded", f"{cause} Nothing was refunded. --force overrules this.")


def seat_of(game: Game, account: str) -> Row:
    return next(seat for seat in game.seats if seat.account == account)


def _players(waiting: Sequence[Row]) -> dict[str, Json]:
    return {each.account: {"name": each.name, "seed_hash": each.seed_hash} for each in waiting}


def _is_as_it_was(db: Connection, game: Game) -> bool:
    """Locks it. A move, a refund, or a seed that a void would deny may have come meanwhile."""
    now = records.game(db, game.id, locked=True)
    return bool(now and not now.is_over and (now.state, now.seats) == (game.state, game.seats))


def _is_seeding(game: Game) -> bool:
    return not game.is_over and game.state["phase"] == "seeding"


def _is_playing(db: Connection, account: str) -> bool:
    game = records.latest_game(db, account)
    return bool(game and not game.is_over)


def _own_game(game: Game | None, account: str) -> Game:
    if not game or account not in (seat.account for seat in game.seats):
        raise Refusal("not_your_game", "That is not your game.")
    return game
