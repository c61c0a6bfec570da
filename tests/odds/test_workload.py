import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.game.refusal import Refusal
from service.odds import chances, tables
from service.odds.game import Game
from service.odds.workload import Workload
from tests.support.games import parsed, table
from tests.support.server import wait_until


@pytest.fixture
def callers():
    with ThreadPoolExecutor(8) as pool:
        yield pool


class HeldJob:
    def __init__(self):
        self.runs, self.release = 0, threading.Event()

    def __call__(self):
        self.runs += 1
        return self.release.wait(20)


def test_callers_share_one_job_and_those_past_the_bound_hear_busy(callers):
    workload, job = Workload(max_callers=3), HeldJob()
    first = callers.submit(workload.run, job, "table", 9)
    wait_until(lambda: job.runs)
    others = [callers.submit(workload.run, job, "table", size) for size in (9, 8, 7)]
    (refused,) = wait_until(lambda: [other for other in others if other.done()])
    job.release.set()
    assert refused.exception().code == "busy"
    assert all(call.result() for call in (first, *others) if call is not refused)
    assert job.runs == 1


def test_a_larger_request_does_not_join_a_smaller_job(callers):
    workload, small, large = Workload(patience=20), HeldJob(), HeldJob()
    large.release.set()
    first = callers.submit(workload.run, small, "table", 5)
    wait_until(lambda: small.runs)
    threading.Timer(0.2, small.release.set).start()
    assert workload.run(large, "table", 9)
    assert (first.result(), large.runs) == (True, 1)


def test_requests_at_one_moment_each_get_their_own_answer(callers, monkeypatch):
    """Small and large solves of one game, and simulations that differ only in who starts."""
    opening = {"phase": "opening", "current_seat": 1}
    states = [table([total, 1, 1, 1]) for total in (1, 9, 3)]
    states += [table([3] * 9, current_seat=seat) for seat in (0, 1)]
    states += [table([3] * 9, **opening, opening={"seats": [0, 1], "dots": [n]}) for n in (0, 3)]
    states = list(map(parsed, states))
    alone = list(map(chances.odds, states))
    assert len({str(answer) for answer in alone}) == len(states)

    workload, hold = Workload(patience=60), HeldJob()
    monkeypatch.setattr(chances, "_workload", workload)
    monkeypatch.setattr(chances, "_tables", tables.Tables(workload))
    monkeypatch.setattr(chances, "_estimates", {})
    callers.submit(workload.run, hold, "in the way")
    wait_until(lambda: hold.runs)
    threading.Timer(0.3, hold.release.set).start()
    assert list(callers.map(chances.odds, states)) == alone


def test_a_job_that_cannot_begin_soon_is_dropped(callers):
    workload, job, late = Workload(patience=0.2), HeldJob(), HeldJob()
    first = callers.submit(workload.run, job, "one")
    wait_until(lambda: job.runs)
    with pytest.raises(Refusal, match="Too many odds"):
        workload.run(late, "another")
    job.release.set()
    assert first.result()
    assert workload.run(lambda: "done", "another") == "done"
    assert late.runs == 0


def test_one_solve_serves_every_later_position(monkeypatch):
    solved, game = tables.Tables(Workload()), Game.of(parsed(table()))
    solved.level(game, 9)
    monkeypatch.setattr(tables, "solve", None)
    assert [len(solved.level(game, total)) for total in (2, 9)] == [3, 45]


def test_the_cache_stays_within_its_bytes(callers):
    solved = tables.Tables(Workload(patience=60), max_bytes=100_000)
    games = [Game.of(parsed(table([1] * players))) for players in (3, 4, 5, 6)] * 2
    levels = list(callers.map(lambda game: solved.level(game, 7), games))
    assert [level.shape[1] for level in levels] == [4, 5, 6, 7] * 2
    assert 0 < solved._solved.currsize <= 100_000


def test_a_position_that_is_too_costly_is_tried_once(monkeypatch):
    tries = []
    monkeypatch.setattr(chances, "_estimates", {})
    monkeypatch.setattr(chances, "simulate", lambda position, _: tries.append(position))
    for _ in range(2):
        with pytest.raises(Refusal, match="too long"):
            chances.odds(parsed(table([3] * 9)))
    assert len(tries) == 1
