"""Whether a state, which anyone may write by hand, agrees with the rules."""

from typing import NoReturn

from service.game.endings import CALLED_OFF, End, end_on_chips, end_on_dice, end_on_players
from service.game.refusal import Refusal, counted
from service.game.state import VOID, Opening, State
from service.game.turn import dice_due
from service.game.wilds import forced_take


def check_state(state: State) -> None:
    """Refuse an impossible state, with the first reason found."""
    check_table(state, "impossible_state", "/state")
    check_seat(state, state.current_seat, "impossible_state", "/state/current_seat")
    _check_phase_fields(state)
    _check_stakes(state)
    _check_seeds(state)
    _check_gone(state)
    if state.takes and not state.has_receipts:
        _refuse("takes", "Only a game with receipts, whose seal has a `public_key`, has `takes`.")
    if state.phase in ("seeding", "opening"):
        _check_untouched(state)
    if state.pot < state.carried_pot and not state.rules.takes_pot:
        _refuse("pot", "The `carried_pot` starts in the pot, so `pot` is never less.")
    if state.opening:
        _check_opening(state, state.opening)
    if state.is_over:
        _check_end(state)
    else:
        _check_turn(state)


def check_table(state: State, code: str, root: str) -> None:
    """What must hold of a new game and of every later state alike."""
    rules, chips = state.rules, sum(state.chips) + state.pot
    if rules.three_wilds and not rules.variant.has_wilds:
        detail = f"`{rules.variant.id}` has no wilds: leave out `three_wilds`, or play `wild`."
        raise Refusal(code, detail, f"{root}/rules/three_wilds")
    if rules.final_roll and not rules.variant.has_final_roll:
        detail = (
            f"`{rules.variant.id}` has no final roll: "
            "leave out `final_roll`, or play `dots_to_win`."
        )
        raise Refusal(code, detail, f"{root}/rules/final_roll")
    if not 0 < chips <= rules.max_chips:
        detail = f"A game under these rules has 1 to {rules.max_chips} chips, not {chips}."
        if 0 < chips - state.carried_pot <= rules.max_chips:
            detail += " The `carried_pot` counts too: share out some of it, and carry the rest."
            raise Refusal(code, detail, f"{root}/carried_pot")
        raise Refusal(code, detail, f"{root}/players")


def check_seat(state: State, seat: int, code: str, pointer: str) -> None:
    if seat >= len(state.players):
        detail = f"There is no seat {seat}: use one from 0 to {len(state.players) - 1}."
        raise Refusal(code, detail, pointer)


def _refuse(field: str, detail: str) -> NoReturn:
    raise Refusal("impossible_state", detail, f"/state/{field}")


def _check_phase_fields(state: State) -> None:
    if state.is_over and bool(state.result) == bool(state.no_winner):
        _refuse("result", "A finished game has either `result` or `no_winner`: give exactly one.")
    if state.no_winner and not state.is_over:
        _refuse("no_winner", "`no_winner` belongs only to the phase `finished`: remove it.")
    if state.result and not state.is_over:
        _refuse("result", "`result` belongs only to the phase `finished`: remove it.")
    for field, value, phase in (
        ("opening", state.opening, "opening"),
        ("owed", state.owed, "taking"),
    ):
        if value is None:
            if state.phase == phase:
                _refuse(field, f"The phase `{phase}` needs `{field}`: add it.")
        # A game in `seeding` already holds the roll-off that follows.
        elif state.phase != phase and (field, state.phase) != ("opening", "seeding"):
            _refuse(field, f"`{field}` does not belong to the phase `{state.phase}`: remove it.")


def _check_stakes(state: State) -> None:
    bought = state.carried_pot
    for seat, player in enumerate(state.players):
        if (player.starting_chips is None) != (state.stakes is None):
            detail = "Give `stakes` and every player's `starting_chips`, or neither."
            _refuse(f"players/{seat}/starting_chips", detail)
        bought += player.starting_chips or 0
    if state.stakes and bought != (held := sum(state.chips) + state.pot):
        counts = "`starting_chips` and `carried_pot`" if state.carried_pot else "`starting_chips`"
        _refuse("players", f"{counts} add up to {bought}, but chips and pot to {held}.")


def _check_seeds(state: State) -> None:
    seeding = state.phase == "seeding"
    # A game can be called off before the reveal.
    hidden = seeding or (state.no_winner == VOID and not state.seeded_seats)
    for seat, player in enumerate(state.players):
        if not state.seal and (player.seed_hash or player.seed):
            field = "seed_hash" if player.seed_hash else "seed"
            _refuse(f"players/{seat}/{field}", f"Only a sealed game's players have a `{field}`.")
        # A void in place of the reveal records whichever seeds had come.
        if player.seed_hash and state.was_voided_in_seeding:
            continue
        if bool(player.seed) != (bool(player.seed_hash) and not hidden):
            detail = "A player has a `seed` only and always once their `seed_hash` is revealed."
            _refuse(f"players/{seat}/seed", detail)
    if seeding and not state.hashed_seats:
        _refuse("phase", "Only a sealed game in which someone gave a `seed_hash` has `seeding`.")
    if state.seal and state.seed:
        _refuse("seed", "A sealed game has no `seed`: remove it.")
    if state.seal and state.seal.server_seed and not state.is_over:
        _refuse("seal/server_seed", "The server seed appears only once the game is over.")


def _check_gone(state: State) -> None:
    for seat, player in enumerate(state.players):
        if not player.gone_since:
            continue
        if player.gone_since > state.step:
            _refuse(f"players/{seat}/gone_since", f"Use a step of {state.step} or less.")
        if state.phase == "seeding" or (state.seal and not state.seal.allow_leaving):
            detail = "A player leaves a sealed game only after `seeding`, with `allow_leaving`."
            _refuse(f"players/{seat}/gone_since", detail)
        if state.chips[seat]:
            _refuse(f"players/{seat}/chips", "A player who is gone holds no chips: use 0.")
        if state.opening and seat in state.opening.seats:
            _refuse("opening/seats", f"Seat {seat} is gone: take it out of the roll-off.")
        if state.result and state.result.winner_seat == seat:
            _refuse("result/winner_seat", f"Seat {seat} is gone, and so cannot be the winner.")


def _check_untouched(state: State) -> None:
    present = state.present_seats
    if state.pot != state.carried_pot and len(present) == len(state.players):
        detail = f"No chips move before the first turn, so the pot must be {state.carried_pot}."
        _refuse("pot", detail)
    for seat in present:
        chips = state.chips[seat]
        if not chips or state.players[seat].starting_chips not in (None, chips):
            detail = "Before the first turn everyone holds what they began with: one chip or more."
            _refuse(f"players/{seat}/chips", detail)


def _check_opening(state: State, opening: Opening) -> None:
    seats, rolled = opening.seats, len(opening.dots)
    if len(seats) < 2 or list(seats) != sorted(set(seats)):
        _refuse("opening/seats", "A roll-off lists two seats or more, ascending, each once.")
    check_seat(state, seats[-1], "impossible_state", f"/state/opening/seats/{len(seats) - 1}")
    if rolled >= len(seats):
        _refuse("opening/dots", "Someone must be left to roll: give fewer `dots` than `seats`.")
    if state.current_seat != seats[rolled]:
        _refuse("current_seat", f"Seat {seats[rolled]} is next in the roll-off.")


def _check_turn(state: State) -> None:
    roller, variant = state.current_seat, state.rules.variant
    if state.owed and not variant.has_wilds:
        _refuse("phase", f"`{variant.id}` has no wilds, so it has no `taking`.")
    if end := end_on_players(state) or end_on_chips(state.rules, state.chips, roller):
        _refuse("phase", f"This table ends the game (`{end.reason}`): it must be `finished`.")
    if state.players[roller].gone_since:
        _refuse("current_seat", f"Seat {roller} is gone: the turn must be another player's.")
    if not state.chips[roller]:
        _refuse("current_seat", f"Seat {roller} holds no chips: the turn must be a holder's.")
    if state.owed and state.owed > state.chips[roller]:
        detail = (
            f"A wild keeps its chip, so the roller holds {counted(state.owed, 'chip')} or more."
        )
        _refuse("owed", detail)
    if state.owed and forced_take(state.chips, roller, state.owed) is not None:
        _refuse("phase", "There is only one way to take, which happens within the roll.")


def _check_end(state: State) -> None:
    if state.result:
        check_seat(state, state.result.winner_seat, "impossible_state", "/state/result/winner_seat")
        field, claimed = "result", End(*state.result)
    else:
        field, claimed = "no_winner", End(None, state.no_winner or "")
    possible = _possible_ends(state)
    if claimed not in possible:
        allowed = " or ".join(
            f"`no_winner` `{reason}`" if winner is None else f"seat {winner} wins by `{reason}`"
            for winner, reason in possible
        )
        table = f"With this table and seat {state.current_seat} the last to move"
        _refuse(field, f"{table}, the end is: {allowed or 'none at all'}.")


def _possible_ends(state: State) -> list[End]:
    if end := end_on_players(state):
        # If the last player had no chips, the last leaver's went to them.
        return [end] if any(state.chips) else []
    if end := end_on_chips(state.rules, state.chips, state.current_seat):
        # The table is emptied by a roll, never by a leave.
        return [end] if any(state.chips) or state.current_seat in state.present_seats else []
    if not state.chips[state.current_seat]:
        return []
    # A win on dice moves no chips, so the winning roll can be made again.
    rolls = ([face] * dice_due(state) for face in dict.fromkeys(state.rules.variant.faces))
    return [*filter(None, (end_on_dice(state, faces) for faces in rolls)), CALLED_OFF]
