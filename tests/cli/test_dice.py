import hashlib
import hmac

from service.fairness.keys import SecretKey
from tests.support.server import run_command


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_the_dice_are_those_that_the_docs_derive_for_sealed_games():
    wanted = []
    for game in range(2):
        server_seed = SecretKey("'x'").server_seed(f"{game:032x}").encode()
        client_seed = sha256("\n".join(sha256(f"'x':{game}:{seat}") for seat in range(2)))
        for step in range(1, 61):
            block = hmac.digest(server_seed, f"{client_seed}:{step}:0".encode(), "sha256")
            wanted += [f"{byte % 6 + 1}\n" for byte in block if byte < 252][:3]
    assert run_command("dice", "--count", "359", "--seed", "x")[:2] == (0, "".join(wanted[:359]))


def test_without_a_seed_each_run_differs():
    first, second = (run_command("dice", "--count", "10001")[1] for _ in range(2))
    assert (len(first.splitlines()), first != second) == (10_001, True)
