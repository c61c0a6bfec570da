"""The one plain-data form of a state, used by answers and signatures alike.

Absent fields are left out, so a field added later changes no signature of an earlier game.
"""

from typing import Any

from service.game.events import Update
from service.game.stakes import settle
from service.game.state import HOUSE_RULES, Player, Seal, Stakes, State
from service.game.turn import dice_due, purpose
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
    for name in HOUSE_RULES:
        if choice := getattr(state.rules, name):
            plain["rules"][name] = choice
    if opening := state.opening:
        plain["opening"] = {"seats": opening.seats, "dots": opening.dots}
    if state.owed:
        plain["owed"] = state.owed
    if result := state.result:
        plain["result"] = {"winner_seat": result.winner_seat, "reason": result.reason}
    if state.no_winner:
        plain["no_winner"] = state.no_winner
    if state.carried_pot:
        plain["carried_pot"] = state.carried_pot
    if state.takes:
        plain["takes"] = [{"step": step, "take": take} for step, take in state.takes]
    if state.stakes:
        plain["stakes"] = _plain_stakes(state.stakes)
    if state.seed:
        plain["seed"] = state.seed
    if state.seal:
        plain["seal"] = _plain_seal(state.seal)
    return plain


def plain_update(update: Update) -> Plain:
    """An answer to a move: the state and events, with what comes next or who is paid."""
    state = update.state
    plain: Plain = {"state": plain_state(state), "events": update.events}
    return plain | (plain_money(state) if state.is_over else {"next": _next(state)})


def plain_money(state: State) -> Plain:
    """A finished game's `payouts`, `fee` and `carry_over`, each where it has one."""
    if not state.stakes:
        return {}
    paid_in, paid_out, fee, carry_over = settle(state, state.stakes)
    plain: Plain = {
        "payouts": [
            {"seat": seat, "paid_in": cost, "paid_out": paid, "net": paid - cost}
            for seat, (cost, paid) in enumerate(zip(paid_in, paid_out, strict=True))
        ]
    }
    if state.stakes.fee_basis_points:
        plain["fee"] = fee
    if carry_over:
        plain["carry_over"] = carry_over
    return plain


def _next(state: State) -> Plain:
    seat = state.current_seat
    if state.phase == "seeding":
        return {"action": "reveal", "seats": state.hashed_seats}
    if state.owed:
        seats = sorted(opponents(state.chips, seat))
        most = [min(state.chips[opponent], state.owed) for opponent in seats]
        take = {"action": "take", "seat": seat, "chips": state.owed}
        return take | {"seats": seats, "available": most}
    return {"action": "roll", "seat": seat, "dice": dice_due(state), "purpose": purpose(state)}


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
    if player.gone_since:
        plain["gone_since"] = player.gone_since
    return plain


def _plain_stakes(stakes: Stakes) -> Plain:
    plain: Plain = {"chip_value": stakes.chip_value, "currency": stakes.currency}
    if stakes.fee_basis_points:
        plain["fee_basis_points"] = stakes.fee_basis_points
    if stakes.fee_cap:
        plain["fee_cap"] = stakes.fee_cap
    return plain


def _plain_seal(seal: Seal) -> Plain:
    plain: Plain = {
        "game_id": seal.game_id,
        "key_id": seal.key_id,
        "commitment": seal.commitment,
        "dealer_tag": seal.dealer_tag,
        "signature": seal.signature,
    }
    if seal.server_seed:
        plain["server_seed"] = seal.server_seed
    if seal.allow_leaving:
        plain["allow_leaving"] = True
    if seal.public_key:
        plain["public_key"] = seal.public_key
    return plain
