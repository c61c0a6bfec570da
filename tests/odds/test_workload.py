import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.game.refusal import Refusal
from service.odds import tables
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
    assert [len(solved.level(game, total)) for total in (2, 9)] == [6, 55]


def test_the_cache_stays_within_its_bytes(callers):
    solved = tables.Tables(Workload(patience=60), max_bytes=100_000)
    games = [Game.of(parsed(table([1] * players))) for players in (3, 4, 5, 6)] * 2
    levels = list(callers.map(lambda game: solved.level(game, 7), games))
    assert [level.shape[1] for level in levels] == [4, 5, 6, 7] * 2
    assert 0 < solved.nbytes() <= 100_000
