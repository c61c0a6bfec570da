// The game in plain words: what it is waiting for, and what has happened.
import { nameOfGame } from "./house-rules.js";
import { inSentence } from "./names.js";
import { money } from "../verify/money.js";

export const list = (items, type) => new Intl.ListFormat("en", { type }).format(items);
export const counted = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;

const WINS = {
  last_holder: "as the last one holding chips",
  three_wilds: "with three wilds",
  last_chip: "by putting the last chip in the pot",
  three_dots: "with three dots",
  all_dots: "by rolling only dots",
  last_player: "as the only one still at the table",
};
const NO_WINS = {
  void: "The game is called off.",
  pot_carried: "The last chip went to the pot, so nobody wins.",
};

/** By house rule, or else by variant: how to win, and what the only player with chips must do. */
const GOALS = {
  win: { goal: "The last player holding chips wins. So does anyone who rolls three wilds." },
  take_pot: { goal: "The last player holding chips wins. Three wilds take the whole pot, and play goes on." },
  last_chip_wins: { alone: "must still put the last chip in the pot to win." },
  three_dice: {
    goal: "The last player holding chips rolls three dice, and wins with three dots. The last chip never goes to the pot.",
    final: "rolls three dice, and needs three dots to win.",
  },
  dot_out: {
    goal: "The last player holding chips wins by rolling only dots. If the last chip goes to the pot, nobody wins, and the pot waits for the next game.",
    final: "wins by rolling only dots. If the last chip goes to the pot, nobody wins.",
  },
};
const goalsOf = ({ variant, three_wilds = "win", final_roll = "three_dice" }) =>
  GOALS[{ wild: three_wilds, dots_to_win: final_roll }[variant] ?? variant] ?? {};

export const goal = (rules) => goalsOf(rules).goal;

const victory = (name, reason) => `${name} wins ${WINS[reason] ?? ""}`.trim() + "!";
const noVictory = (reason) => NO_WINS[reason] ?? "Nobody wins.";

/** Which game this is, and what it is for. */
export function caption({ rules, stakes, players, pot, phase, isPractice }, variant, morePot = 0) {
  const parts = [nameOfGame(variant, rules)];
  if (isPractice) parts.push("practice, not for money");
  if (stakes) {
    const chips = players.reduce((sum, player) => sum + player.chips, pot + morePot);
    parts.push(`${money(stakes.chip_value, stakes.currency)} a chip`);
    if (phase !== "finished") parts.push(`${money(chips * stakes.chip_value, stakes.currency)} to win`);
  }
  return parts.join(" · ");
}

/** What the game is waiting for, or how it ended. */
export function prompt({ state, next }, byComputer, picked = 0) {
  const { players, result } = state;
  if (!next) return result ? victory(inSentence(players[result.winner_seat].name), result.reason) : noVictory(state.no_winner);
  const name = inSentence(players[next.seat].name);
  if (next.action === "take") {
    const chips = counted(next.chips - picked, picked ? "more chip" : "chip");
    return byComputer ? `${name} takes ${chips}` : `${name}, take ${chips}: tap an opponent`;
  }
  return next.purpose === "opening" ? `${name} rolls to see who goes first` : `${name}’s turn`;
}

export const afterVoid = ({ stakes, carried_pot }) =>
  [stakes && "Everyone gets back what they paid for this game.", carried_pot && "The pot from the last game is not won."].filter(Boolean).join(" ");

function aboutTheRollOff({ players, opening, step }) {
  // Every step so far is a roll or a leave, so any beyond this round's were in an earlier one.
  const isAfterTie = step - opening.dots.length - players.filter(({ gone_since }) => gone_since).length >= opening.seats.length;
  if (isAfterTie) return `${list(opening.seats.map((seat) => inSentence(players[seat].name)))} tied for the most dots, so they roll again.`;
  return "In this roll-off only dots count, and no chips move. The most dots goes first.";
}

/** What a newcomer would wonder about this moment. It may be nothing. */
export function hint({ state, next }) {
  if (next?.purpose === "opening") return aboutTheRollOff(state);
  if (state.no_winner === "void") return afterVoid(state);
  const { alone, final } = goalsOf(state.rules);
  const isAlone = next && state.players.filter(({ chips }) => chips).length === 1;
  const task = next?.purpose === "final" ? final : isAlone && alone;
  return task ? `Only ${inSentence(state.players[next.seat].name)} has chips, and ${task}` : "";
}

/** A sentence, or nothing for an event that needs none or that this page does not know. */
export function tell(event, { players }) {
  const name = (seat) => inSentence(players[seat].name);
  const { type, seat, cause, from_seat: from, to_seat: to } = event;
  switch (type) {
    case "rolled": {
      const dots = counted(event.faces.filter((face) => face === "dot").length, "dot");
      return event.purpose === "opening" ? `${name(seat)} rolls ${dots} in the roll-off.` : `${name(seat)} rolls ${event.faces.join(", ")}.`;
    }
    case "chips_moved": {
      const chips = event.chips === 1 ? "a chip" : `${event.chips} chips`;
      if (from === undefined) return `${name(to)} takes the pot: ${chips}.`;
      if (to === undefined) return `${name(from)} puts ${chips} in the pot.`;
      if (cause === "wild") return `${name(to)} takes a chip from ${name(from)}.`;
      return cause === "leave" ? `${name(to)} is handed ${chips}.` : `${name(from)} passes a chip ${cause} to ${name(to)}.`;
    }
    case "turn_passed":
      return event.skipped.length ? `No chips, so no roll: ${list(event.skipped.map(name))}.` : "";
    case "opening_tied":
      return `${list(event.seats.map(name))} tie, and roll again.`;
    case "opening_won":
      return `${name(seat)} goes first.`;
    case "player_gone":
      return `${name(seat)} leaves the table.`;
    case "game_won":
      return victory(name(seat), event.reason);
    case "game_ended":
      return noVictory(event.reason);
    default:
      return "";
  }
}

const IDLE = {
  no_chips: (name) => `${name} had no chip left for the other dice.`,
  last_chip: () => "The last chip never goes to the pot, so the center did nothing.",
  nothing_to_take: () => "There was no chip left for the other wild to take.",
  empty_pot: () => "Three wilds take the pot, but it is empty.",
};

/** Why a die did nothing. */
export function whyIdle(events, { players }) {
  const { seat, idle = [] } = events.find(({ type }) => type === "rolled") ?? {};
  return [...new Set(idle.map(({ reason }) => IDLE[reason]?.(inSentence(players[seat].name))))].join(" ").trim();
}
