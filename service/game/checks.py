"""Whether a state, which anyone may write by hand, agrees with the rules."""

from typing import NoReturn

from service.game.limits import MAX_DICE
from service.game.refusal import Refusal, counted
from service.game.state import Opening, Result, State
from service.game.turn import dice_due, won_on_chips, won_on_dice
from service.game.wilds import forced_take


def check_state(state: State) -> None:
    """Refuse an impossible state, with the first reason found."""
    check_table(state, "impossible_state", "/state")
    check_seat(state, state.current_seat, "impossible_state", "/state/current_seat")
    _check_phase_fields(state)
    _check_stakes(state)
    _check_seeds(state)
    if state.phase in ("seeding", "opening"):
        _check_untouched(state)
    if state.opening:
        _check_opening(state, state.opening)
    if state.result:
        _check_result(state, state.result)
    else:
        _check_turn(state)


def check_table(state: State, code: str, root: str) -> None:
    """What must hold of a new game and of every later state alike."""
    rules, chips = state.rules, sum(state.chips) + state.pot
    if rules.three_wilds and not rules.variant.has_wilds:
        detail = f"`{rules.variant.id}` has no wilds: leave out `three_wilds`, or play `wild`."
        raise Refusal(code, detail, f"{root}/rules/three_wilds")
    if not 0 < chips <= rules.max_chips:
        detail = f"A game under these rules has 1 to {rules.max_chips} chips, not {chips}."
        raise Refusal(code, detail, f"{root}/players")


def check_seat(state: State, seat: int, code: str, pointer: str) -> None:
    if seat >= len(state.players):
        detail = f"There is no seat {seat}: use one from 0 to {len(state.players) - 1}."
        raise Refusal(code, detail, pointer)


def _refuse(field: str, detail: str) -> NoReturn:
    raise Refusal("impossible_state", detail, f"/state/{field}")


def _check_phase_fields(state: State) -> None:
    for field, value, phase in (
        ("opening", state.opening, "opening"),
        ("owed", state.owed, "taking"),
        ("result", state.result, "finished"),
    ):
        if value is None:
            if state.phase == phase:
                _refuse(field, f"The phase `{phase}` needs `{field}`: add it.")
        # A game in `seeding` already holds the roll-off that follows.
        elif state.phase != phase and (field, state.phase) != ("opening", "seeding"):
            _refuse(field, f"`{field}` does not belong to the phase `{state.phase}`: remove it.")


def _check_stakes(state: State) -> None:
    bought = 0
    for seat, player in enumerate(state.players):
        if (player.starting_chips is None) != (state.stakes is None):
            detail = "Give `stakes` and every player's `starting_chips`, or neither."
            _refuse(f"players/{seat}/starting_chips", detail)
        bought += player.starting_chips or 0
    if state.stakes and bought != (held := sum(state.chips) + state.pot):
        _refuse("players", f"`starting_chips` add up to {bought}, but chips and pot to {held}.")


def _check_seeds(state: State) -> None:
    seeding = state.phase == "seeding"
    for seat, player in enumerate(state.players):
        if not state.seal and (player.seed_hash or player.seed):
            field = "seed_hash" if player.seed_hash else "seed"
            _refuse(f"players/{seat}/{field}", f"Only a sealed game's players have a `{field}`.")
        if bool(player.seed) != (bool(player.seed_hash) and not seeding):
            detail = "A player has a `seed` only and always once their `seed_hash` is revealed."
            _refuse(f"players/{seat}/seed", detail)
    if seeding and not state.hashed_seats:
        _refuse("phase", "Only a sealed game in which someone gave a `seed_hash` has `seeding`.")
    if state.seal and state.seed:
        _refuse("seed", "A sealed game has no `seed`: remove it.")
    if state.seal and state.seal.server_seed and not state.is_over:
        _refuse("seal/server_seed", "The server seed appears only once the game is over.")


def _check_untouched(state: State) -> None:
    if state.pot:
        _refuse("pot", "No chips move before the first turn, so the pot must be 0.")
    for seat, (player, chips) in enumerate(zip(state.players, state.chips, strict=True)):
        if not chips or player.starting_chips not in (None, chips):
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
    if result := won_on_chips(variant, state.chips, roller):
        _refuse("phase", f"These chips end the game (`{result.reason}`): it must be `finished`.")
    if not state.chips[roller]:
        _refuse("current_seat", f"Seat {roller} holds no chips: the turn must be a holder's.")
    if state.owed and state.owed > state.chips[roller]:
        detail = (
            f"A wild keeps its chip, so the roller holds {counted(state.owed, 'chip')} or more."
        )
        _refuse("owed", detail)
    if state.owed and forced_take(state.chips, roller, state.owed) is not None:
        _refuse("phase", "There is only one way to take, which happens within the roll.")


def _check_result(state: State, result: Result) -> None:
    check_seat(state, result.winner_seat, "impossible_state", "/state/result/winner_seat")
    roller, variant = state.current_seat, state.rules.variant
    if on_chips := won_on_chips(variant, state.chips, roller):
        possible = [on_chips]
    elif state.chips[roller] and dice_due(state) == MAX_DICE:
        # A win on dice moves no chips, so the winning roll can be made again.
        wins = (won_on_dice(state, [face] * MAX_DICE) for face in dict.fromkeys(variant.faces))
        possible = [win for win in wins if win]
    else:
        possible = []
    if result not in possible:
        allowed = " or ".join(f"seat {win.winner_seat} by `{win.reason}`" for win in possible)
        detail = f"With these chips and seat {roller} the last to move, the winner is "
        _refuse("result", f"{detail}{allowed or 'nobody yet'}.")
