// Events and moves in plain words.

const list = (items) => new Intl.ListFormat("en").format(items);
export const counted = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

const REASONS = {
  last_holder: "as the last one holding chips",
  three_wilds: "with three wilds",
  last_chip: "with the last chip",
  three_dots: "with three dots",
};

export const victory = (name, reason) => `${name} wins ${REASONS[reason] ?? ""}`.trim() + "!";

/** A sentence, or nothing for an event that needs none or that this page does not know. */
export function tell(event, players) {
  const name = (seat) => players[seat].name;
  const { type, seat, cause, from_seat: from, to_seat: to } = event;
  switch (type) {
    case "rolled":
      return `${name(seat)} rolls ${event.faces.join(", ")}.`;
    case "chips_moved":
      if (from === undefined) return `${name(to)} takes the pot: ${counted(event.chips, "chip")}.`;
      if (to === undefined) return `${name(from)} puts a chip in the pot.`;
      if (cause === "wild") return `${name(to)} takes a chip from ${name(from)}.`;
      return `${name(from)} passes a chip ${cause} to ${name(to)}.`;
    case "turn_passed":
      return event.skipped.length ? `No chips, so no roll: ${list(event.skipped.map(name))}.` : "";
    case "opening_tied":
      return `${list(event.seats.map(name))} tie, and roll again.`;
    case "opening_won":
      return `${name(seat)} goes first.`;
    case "game_won":
      return victory(name(seat), event.reason);
    default:
      return "";
  }
}

/** What the game is waiting for, or how it ended. */
export function prompt({ state, next }, byComputer) {
  if (!next) return victory(state.players[state.result.winner_seat].name, state.result.reason);
  const { name } = state.players[next.seat];
  if (next.action === "take") {
    const chips = counted(next.chips, "chip");
    return byComputer ? `${name} takes ${chips}` : `${name}, take ${chips}: tap an opponent`;
  }
  return state.opening ? `${name} rolls to see who goes first` : `${name}’s turn`;
}
