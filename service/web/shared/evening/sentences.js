// An evening in words.
import { inSentence } from "../names.js";
import { money } from "../../verify/money.js";
import { counted, list } from "../words.js";
import { chipsIn } from "./tally.js";

/** @import { Game, Line, Payment, Pot } from "./lines.js" */

/** @param {Pot} pot */
export function describePot(pot) {
  const chips = counted(chipsIn(pot), "chip");
  if (!pot.stakes) return chips;
  return `${chips}, worth ${money(chipsIn(pot) * pot.stakes.chip_value, pot.stakes.currency)}`;
}

/** @type {(payment: Payment, verb?: string) => string} */
export const describePayment = ({ from, to, units, currency }, verb = "pays") =>
  `${inSentence(from)} ${verb} ${inSentence(to)} ${money(units, currency)}`;

/** @type {(line: Line) => string} */
export function describeLine(line) {
  switch (line.kind) {
    case "game":
      return describeGame(line);
    case "payment":
      return `${describePayment(line, "paid")}.`;
    case "rename":
      return `${inSentence(line.from)} is now ${inSentence(line.to)}.`;
    case "pot_back":
      return "The unwon pot was given back.";
    case "earlier":
      return line.pot && !line.winners.length
        ? `From before: an unwon pot of ${describePot(line.pot)}.`
        : `From before: the totals of ${counted(line.winners.length, "game")}.`;
  }
}

/** @param {Game} game */
function describeGame({ state, isPractice }) {
  const { players, result, stakes, carried_pot } = state;
  const names = players.map(({ name }) => inSentence(name));
  const losers = list(names.filter((_, seat) => seat !== result?.winner_seat));
  if (state.no_winner === "void") return `${losers} called a game off.`;
  const outcome = result
    ? `${names[result.winner_seat]} beat ${losers}`
    : `${losers} left the pot unwon`;
  if (isPractice) return `${outcome}, in practice.`;
  const terms = [
    stakes && `at ${money(stakes.chip_value, stakes.currency)} a chip`,
    carried_pot && "with the pot from before",
  ];
  return `${[outcome, ...terms].filter(Boolean).join(", ")}.`;
}

/** @param {number} [at] */
export function describeDate(at) {
  if (!at) return "No date";
  return new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}
