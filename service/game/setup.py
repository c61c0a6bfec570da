"""Starting a game."""

from collections.abc import Sequence

from service.game.checks import check_seat, check_table
from service.game.state import Opening, Phase, Player, Rules, Stakes, State


def new_game(
    players: Sequence[Player],
    chips: Sequence[int],
    rules: Rules,
    stakes: Stakes | None = None,
    first_seat: int | None = None,
    seed: str | None = None,
    carried_pot: int = 0,
) -> State:
    """The state before any move. Without `first_seat`, a roll-off finds one."""
    opening = Opening(tuple(range(len(players)))) if first_seat is None else None
    phase: Phase = "opening" if opening else "rolling"
    state = State(
        rules,
        tuple(
            player._replace(starting_chips=bought if stakes else None, seed=None, gone_since=None)
            for player, bought in zip(players, chips, strict=True)
        ),
        tuple(chips),
        pot=carried_pot,
        phase="seeding" if any(player.seed_hash for player in players) else phase,
        current_seat=first_seat or 0,
        step=0,
        opening=opening,
        stakes=stakes,
        seed=seed,
        carried_pot=carried_pot,
    )
    check_table(state, "illegal_setup", "")
    check_seat(state, state.current_seat, "illegal_setup", "/first_seat")
    return state
