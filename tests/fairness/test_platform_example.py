import json
import runpy
import threading

from tests.support.games import DEALER_KEY
from tests.support.server import ROOT


def test_of_two_racing_moves_one_counts_and_the_game_is_paid_once(server, tmp_path, capsys):
    example = runpy.run_path(str(ROOT / "docs/examples/gaming_platform.py"))
    both_asked = threading.Barrier(2, timeout=20)

    class Racing(example["Platform"]):
        def post(self, path, **body):
            answer = super().post(path, **body)
            if path == "/roll":
                # Both have read the same state and have an answer, so only the swap can part them.
                both_asked.wait()
            return answer

    example["demonstrate"](Racing(server.url, str(tmp_path / "platform.db"), DEALER_KEY))
    valid, ledger = capsys.readouterr().out.splitlines()
    assert valid == "valid: True"
    assert sorted(json.loads(ledger.removeprefix("ledger: ")).values()) == [-300, -300, 600]
