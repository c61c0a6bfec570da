"""What a verdict does not show. The player's page says the same, in `web/verify/caveats.js`."""

from service.fairness.replay import Record
from service.fairness.verifying import Verdict
from service.game.state import VOID

_START = (
    "This check is only as good as the start of the game. "
    "That must be the copy that you saved before you gave up a fresh seed."
)
_NO_SEED = "No player's seed is in the dice, so the house alone chose them."
_OWN_SEED = "A seed protects only the player who gave it."
_KEY = "A signature means nothing unless its key is the one that the house has published."
_UNSIGNED = "Without receipts, nothing shows that the house issued this game, or with these stakes."
_TAKES = (
    "Without receipts, the record does not hold the players' takes. "
    "Unless all of them were listed, the game may have gone otherwise than is shown."
)
_LEAVE = "A leave does not show that the player agreed to it, and the house may have timed it."
_VOID = "The house may have called the game off after it saw who would win."
_BLAME = "Both states are of one game, so whoever holds this key signed a false record."
_TWO_STORIES = "Whoever holds this key signed both the state that was seen and a record without it."
_TWO_GAMES = (
    "Both games are signed and hold one seed's hash: the house made two games from one seed."
)
_NO_BLAME = (
    "This does not show that the house cheated, since an honest house's states can be paired "
    "wrongly. Check the first and the last state of one game, with no takes listed."
)


def caveats(record: Record, verdict: Verdict) -> list[str]:
    end, signed = record.end, bool(verdict.signed_by)
    if verdict.reason:
        disputed = signed and verdict.reason != "bad_signature"
        blame = _BLAME if _is_one_whole_game(record) else _NO_BLAME
        blame = _TWO_GAMES if record.is_of_two_games and _share_a_seed(record) else blame
        applies = {
            _TWO_STORIES if verdict.reason == "seen_mismatch" else blame: disputed,
            _KEY: signed,
        }
    else:
        rolled = any(event["type"] == "rolled" for event in verdict.events)
        applies = {
            _START: True,
            _OWN_SEED if end.seeded_seats else _NO_SEED: rolled,
            _KEY if signed else _UNSIGNED: True,
            _TAKES: not signed and end.rules.variant.has_wilds,
            _LEAVE: len(end.present_seats) < len(end.players),
            _VOID: end.no_winner == VOID,
        }
    return [caveat for caveat, holds in applies.items() if holds]


def _is_one_whole_game(record: Record) -> bool:
    start, end = record.start, record.end
    one_game = bool(start.seal and end.seal and start.seal.game_id == end.seal.game_id)
    return one_game and start.step == 0 and end.is_over and not record.takes


def _share_a_seed(record: Record) -> bool:
    hashes = {player.seed_hash for player in record.start.players if player.seed_hash}
    return any(player.seed_hash in hashes for player in record.end.players)
