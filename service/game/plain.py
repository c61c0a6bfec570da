"""The one plain-data form of a state, used by answers and signatures alike.

Absent fields are left out, so a field added later changes no signature of an earlier game.
"""

from typing import Any

from service.game.events import Update
from service.game.stakes import Settlement, settle
from service.game.state import Player, Seal, State
from service.game.turn import dice_due
from service.game.wilds import opponents

VERSION = 1

Plain = dict[str, Any]


def plain_state(state: State) -> Plain:
    plain: Plain = {
        "version": VERSION,
        "rules": {"variant": state.rules.variant.id},
        "players": list(map(_plain_player, state.players, state.chips)),
        "pot": state.pot,
        "phase": state.phase,
        "current_seat": state.current_seat,
        "step": state.step,
    }
    if state.rules.three_wilds:
        plain["rules"]["three_wilds"] = state.rules.three_wilds
    if opening := state.opening:
        plain["opening"] = {"seats": opening.seats, "dots": opening.dots}
    if state.owed:
        plain["owed"] = state.owed
    if result := state.result:
        plain["result"] = {"winner_seat": result.winner_seat, "reason": result.reason}
    if stakes := state.stakes:
        plain["stakes"] = {"chip_value": stakes.chip_value, "currency": stakes.currency}
    if state.seed:
        plain["seed"] = state.seed
    if state.seal:
        plain["seal"] = _plain_seal(state.seal)
    return plain


def plain_update(update: Update) -> Plain:
    """An answer to a move: the state and events, with what comes next or who is paid."""
    state = update.state
    plain: Plain = {"state": plain_state(state), "events": update.events}
    if not state.is_over:
        plain["next"] = _next(state)
    elif state.stakes and state.result:
        plain["payouts"] = _payouts(settle(state, state.stakes, state.result.winner_seat))
    return plain


def _payouts(settled: Settlement) -> list[Plain]:
    return [
        {"seat": seat, "paid_in": cost, "paid_out": paid, "net": paid - cost}
        for seat, (cost, paid) in enumerate(zip(settled.paid_in, settled.paid_out, strict=True))
    ]


def _next(state: State) -> Plain:
    seat = state.current_seat
    if state.phase == "seeding":
        return {"action": "reveal", "seats": state.hashed_seats}
    if state.phase == "taking":
        seats = sorted(opponents(state.chips, seat))
        return {"action": "take", "seat": seat, "chips": state.owed, "seats": seats}
    return {"action": "roll", "seat": seat, "dice": dice_due(state)}


def _plain_player(player: Player, chips: int) -> Plain:
    plain: Plain = {"name": player.name, "chips": chips}
    if player.id:
        plain["id"] = player.id
    if player.starting_chips:
        plain["starting_chips"] = player.starting_chips
    if player.seed_hash:
        plain["seed_hash"] = player.seed_hash
    if player.seed:
        plain["seed"] = player.seed
    return plain


def _plain_seal(seal: Seal) -> Plain:
    plain = {
        "game_id": seal.game_id,
        "key_id": seal.key_id,
        "commitment": seal.commitment,
        "dealer_tag": seal.dealer_tag,
        "signature": seal.signature,
    }
    if seal.server_seed:
        plain["server_seed"] = seal.server_seed
    return plain
