// An evening in words.
import { inSentence, look } from "../names.js";
import { money } from "../../verify/money.js";
import { counted, list } from "../words.js";
import { isLongAgo, lastPlayed, uncountedGame, worthOf } from "./lines.js";
import { waitingPaymentsOf } from "./settling.js";
import { buyInsOf, chipsIn, givenBack, isSamePrice, standings, tallyOf } from "./tally.js";

/** @import { Game, Line, Payment, Pot } from "./lines.js" */
/** @import { Tally } from "./tally.js" */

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
      return `${describePayment(line, "paid")}.${line.by ? ` Recorded by ${inSentence(line.by)}.` : ""}`;
    case "rename":
      return `${inSentence(line.from)} is now ${inSentence(line.to)}.`;
    case "seat_moved":
      return `Everyone else agreed to move ${inSentence(line.name)}’s seat to another browser.`;
    case "pot_back":
      return "The unwon pot was given back.";
    case "earlier":
      return line.pot && !line.winners.length
        ? `From before: an unwon pot of ${describePot(line.pot)}.`
        : `From before: the totals of ${counted(line.winners.length, "game")}.`;
  }
}

/** @param {string} name */
export const asComputer = (name) => `${inSentence(name)} (computer)`;

/** @param {Game} game */
function describeGame({ state, isPractice, computers = [] }) {
  const { players, result, stakes, carried_pot } = state;
  const names = players.map(({ name }, seat) =>
    computers.includes(seat) ? asComputer(name) : inSentence(name),
  );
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

/** @type {(lines: Line[], now: number) => string} */
export function titleOf(lines, now) {
  if (!isLongAgo(lines, now)) return "This evening";
  const at = lastPlayed(lines);
  if (!at) return "An earlier evening";
  return `The evening of ${new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" })}`;
}

/**
 * Each player's share of a game's prize, such as `$3.00 each`.
 * @param {Api["State"]} state
 * @param {Pot} [pot] The evening's unwon pot. It counts if the game is being played for it.
 */
export function describeStakes(state, pot) {
  const { carried_pot, stakes } = state;
  const carried = carried_pot && pot && isSamePrice(stakes, pot.stakes) ? pot.shares : [];
  const shares = buyInsOf(state).map(({ name, chips }) => {
    const own = carried.filter((share) => look(share.name) === look(name));
    return { name, chips: own.reduce((sum, share) => sum + share.chips, chips) };
  });
  const worth = worthOf({ shares, players: [], stakes }, 1);
  const amounts = worth.map(({ units, currency }) => money(units, currency));
  const whose =
    new Set(amounts).size === 1
      ? `${amounts[0]} each`
      : list(worth.map(({ name }, seat) => `${amounts[seat]} from ${inSentence(name)}`));
  return carried.length ? `${whose}, with the pot from before` : whose;
}

/** @param {Line[]} lines The game in progress, and the payments that wait for its end. */
export function describeUncounted(lines) {
  const state = uncountedGame(lines);
  if (!state) return "";
  const stakes = describeStakes(state, tallyOf(lines).pot);
  const waiting = waitingPaymentsOf(lines).map((paid) => describePayment(paid, "paid"));
  const about = `The game in progress is not counted yet. Its stakes are ${stakes}. Anyone who leaves it still owes theirs.`;
  return waiting.length ? `${about} Waiting for its end: ${list(waiting)}.` : about;
}

/**
 * What playing for the pot means for those who paid into it and are not at the table.
 * @type {(tally: Tally, seated: string[]) => string}
 */
export function describeAbsentShares(tally, seated) {
  const shares = tally.pot ? worthOf(tally.pot, 1) : [];
  const owners = standings({ names: tally.names, winners: [], entries: shares });
  const balances = standings(givenBack(tally));
  const sentences = owners.flatMap(({ name, net }, place) => {
    const { currency = "" } = tally.pot?.stakes ?? {};
    if (!net(currency) || seated.map(look).includes(look(name))) return [];
    const [who, share] = [inSentence(name), money(net(currency), currency)];
    const { net: left, won } = balances[place];
    return left(currency) || won(currency) >= 0
      ? `${who} is not playing, and would lose the ${share} that they put in it.`
      : `${who} has settled up and is not playing, but would owe the ${share} that they put in it.`;
  });
  return sentences.join(" ");
}
