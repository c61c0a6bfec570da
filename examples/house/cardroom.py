"""The rules of the house: who sits, when a game moves, and when it is paid.

It remembers nothing. Each step reads the database, calls the service outside any transaction, and
then writes once. So any number of processes can share the work, and any can die at any moment.
"""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from unicodedata import category

import books
import records
from database import Database
from dealer import Dealer, ServiceDown, ServiceRefused
from house_settings import Settings
from records import Game, Row
from refusal import Refusal
from seat_names import look, tidy
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

MAX_SEATS, MAX_NAME = 8, 24
# How long a waiting seat is kept after its page last asked.
LAPSE_SECONDS = 25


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
        name, seed_hash = tidy(name), seed_hash.lower()
        if not look(name) or len(name) > MAX_NAME or {"Cc", "Cs"} & set(map(category, name)):
            raise Refusal(f"Type a name of 1 to {MAX_NAME} visible characters.", 422)
        with self.database.writing() as db:
            records.drop_lapsed(db, self.now() - LAPSE_SECONDS)
            others = [seat for seat in self.waiting(db) if seat.account != account]
            if _is_playing(db, account):
                raise Refusal("Your game is still going.")
            if records.has_seen(db, seed_hash) or seed_hash in (seat.seed_hash for seat in others):
                raise Refusal("That hash has been seen before: make a fresh seed.")
            if look(name) in (look(seat.name) for seat in others):
                raise Refusal("Someone at the table has this name. Pick another.")
            if len(others) >= MAX_SEATS:
                raise Refusal("The table is full. Try again once it has been dealt.")
            records.sit(db, account, name, seed_hash, self.settings.terms, self.now())

    def keep_waiting(self, account: str) -> None:
        with self.database.writing() as db:
            records.keep_waiting(db, account, self.now())

    def stand(self, account: str) -> None:
        """Leaves the lobby, or declines a game that was dealt, until the seed is given."""
        with self.database.writing() as db:
            records.stand(db, account)
            game = records.latest_game(db, account)
            if not game or not _is_seeding(game) or seat_of(game, account).seed:
                return
            records.set_seat(db, game.id, account, has_declined=True)
            records.allow(db, game.id, 0)
        self._move_or_leave_to_sweeper(game.id)

    def deal(self, account: str) -> None:
        with self.database.reading() as db:
            if _is_playing(db, account):
                return
            seated = _players(self.waiting(db))
        if len(seated) < 2 or account not in (player["id"] for player in seated):
            raise Refusal("A game needs you and one other player.")
        terms = dict(self.settings.terms)
        chips = terms.pop("chips")
        players = [player | {"chips": chips} for player in seated]
        first = self.dealer.post("games", players=players, **terms, sealed=True, receipts=True)
        with self.database.writing() as db:
            if _is_playing(db, account):
                return
            still_seated = _players(self.waiting(db))
            if any(player not in still_seated for player in seated):
                raise Refusal("Someone has just stood up. Deal again.")
            records.add_game(db, first, self.settings.seed_seconds)
            for player in seated:
                records.stand(db, player["id"])

    def give_seed(self, account: str, game: str, seed: str) -> None:
        with self.database.writing() as db:
            own = _own_game(db, account, game)
            seat = seat_of(own, account)
            promised = own.state["players"][seat.seat].get("seed_hash")
            if hashlib.sha256(seed.encode()).hexdigest() != promised:
                raise Refusal("That is not the seed whose hash you gave.", 422)
            if own.has_seed_of(seat):
                return
            if seat.has_declined or not _is_seeding(own):
                raise Refusal("This game was called off before your seed came.")
            records.set_seat(db, game, account, seed=seed)
            if not all(other.seed for other in own.seats if other != seat):
                return
            records.allow(db, game, 0)
        self._move_or_leave_to_sweeper(game)

    def roll(self, account: str, game: str, step: int) -> None:
        with self.database.reading() as db:
            own = _own_game(db, account, game)
        # A second tap, or one that the clock beat, asks for what has already happened.
        if step < own.state["step"]:
            return
        is_their_turn = own.update.get("next", {}).get("seat") == seat_of(own, account).seat
        if own.is_over or step != own.state["step"] or not is_their_turn:
            raise Refusal("It is not your roll.")
        self._move(own)

    def move_if_due(self, game: str) -> None:
        with self.database.reading() as db:
            found, seconds = records.game(db, game), records.read_clock(db).seconds
        if found and found.due is not None and found.due <= seconds:
            self._move(found)

    def _move_or_leave_to_sweeper(self, game: str) -> None:
        with suppress(ServiceDown, ServiceRefused):
            self.move_if_due(game)

    def _move(self, game: Game) -> None:
        """Always from the stored state, and never from one that a player sends."""
        if _is_seeding(game):
            came = [{"seat": seat.seat, "seed": seat.seed} for seat in game.seats if seat.seed]
            # A void refunds everyone, and its record names only those whose seeds did not come.
            route = "games/reveal" if len(came) == len(game.seats) else "games/void"
            update = self.dealer.post(route, state=game.state, seeds=came)
        else:
            update = self.dealer.post("games/play", state=game.state, max_steps=1)
        # If another process has stored this step first, its Update stands.
        with suppress(IntegrityError), self.database.writing() as db:
            current = records.game(db, game.id)
            # A refund may have come during the call, or a seed that a void would deny.
            if not current or current.is_over or current.seats != game.seats:
                return
            records.add_update(db, update)
            records.allow(db, game.id, self.settings.turn_seconds)
            if "payouts" in update:
                outcome = update["state"].get("no_winner", "won")
                records.end_game(db, game.id, outcome, books.entries_of_end(game.seats, update))

    def refund(self, game: str) -> None:
        with self.database.reading() as db:
            state = _unfinished(db, game).state
        # A refund is not signed, so to a player's phone it looks like a game that was dropped.
        with suppress(ServiceDown, ServiceRefused):
            if state["phase"] == "seeding":
                self.dealer.post("games/void", state=state)
            else:
                self.dealer.post("games/play", state=state, max_steps=0)
            raise Refusal("The service still takes this game, so the house will finish it.")
        with self.database.writing() as db:
            entries = books.entries_of_refund(_unfinished(db, game).seats)
            records.end_game(db, game, "refunded", entries)


def seat_of(game: Game, account: str) -> Row:
    return next(seat for seat in game.seats if seat.account == account)


def _players(waiting: Sequence[Row]) -> list[dict[str, str]]:
    return [
        {"id": each.account, "name": each.name, "seed_hash": each.seed_hash} for each in waiting
    ]


def _is_seeding(game: Game) -> bool:
    return not game.is_over and game.state["phase"] == "seeding"


def _is_playing(db: Connection, account: str) -> bool:
    game = records.latest_game(db, account)
    return bool(game and not game.is_over)


def _own_game(db: Connection, account: str, id: str) -> Game:
    game = records.game(db, id)
    if not game or account not in (seat.account for seat in game.seats):
        raise Refusal("That is not your game.")
    return game


def _unfinished(db: Connection, id: str) -> Game:
    game = records.game(db, id)
    if not game or game.is_over:
        raise Refusal("That game has already ended." if game else "There is no game with that id.")
    return game
