// Draws a verdict. Text only ever reaches the page through textContent, so a name is never markup.
import { caveats } from "./caveats.js";
import { headline, isAsFarAsItGoes, seatOf } from "./headline.js";
import { ledger } from "./ledger.js";
import { decimalsOf } from "./money.js";
import { KEY_BESIDE_THE_GAME } from "./own-keys.js";
import { inSentence as isolated, list } from "./sentences.js";
import { warningsOn } from "./start.js";
import { describeTerms, formatAmount } from "./terms.js";

export const $ = (selector) => document.querySelector(selector);

const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

const ENDINGS = {
  last_holder: "as the last one holding chips",
  three_wilds: "with three wilds",
  last_chip: "by putting the last chip in the pot",
  three_dots: "with three dots",
  all_dots: "by rolling only dots",
  last_player: "as the last player at the table",
  void: "The game is called off, and nobody wins.",
  pot_carried: "The last chip goes to the pot, and nobody wins.",
};

function fill(selector, lines) {
  const items = document.createDocumentFragment();
  for (const line of lines) if (line) items.append(element("li", line));
  $(selector).replaceChildren(items);
}

/** A headline and a sentence, with no trace of any earlier verdict. */
export function showMessage(outcome, title, cause = "") {
  $("#result").hidden = false;
  $("#result").dataset.outcome = outcome;
  $("#verdict").textContent = title;
  $("#cause").textContent = cause;
  fill("#findings", []);
  fill("#warnings", []);
  $("#all-keys").hidden = $("#money").hidden = $("#limits").hidden = $("#replay").hidden = true;
}

/** `own` is what the player gave beside the record: `{key, isStranger, start, seen, seedHash}`. */
export function showVerdict(record, verdict, own) {
  const { players } = record.start;
  // Two players may share a name, but never a seat.
  const shared = new Set(players.map(({ name }) => name)).size < players.length;
  const names = players.map(({ name }, seat) => isolated(name) + (shared ? ` (seat ${seat})` : ""));

  showMessage(...headline(record, verdict, own, names));
  const isUnfinished = isAsFarAsItGoes(record, verdict);
  if (verdict.valid || isUnfinished) fill("#warnings", warningsOn(record));
  fill("#findings", [
    ...(isUnfinished ? describeTerms(record.start) : []),
    verdict.valid && record.end.stakes && !verdict.signed_by && "Its amounts are left out, since nothing shows that anyone owes them.",
    verdict.valid && record.end.no_winner !== "void" && tell(verdict.events.at(-1), names),
    signing(verdict, own),
    own.cameWithKey && !own.key && KEY_BESIDE_THE_GAME,
    ...(verdict.valid ? seeding(verdict, names, seatOf(record.start, own)) : []),
    own.start ? "The start is your own copy." : "The start came with the record. Add your own copy below, if you saved one.",
    verdict.valid && own.seen && `The game passes through your latest state, at step ${own.seen.step}.`,
    verdict.valid && !own.seen && record.end.no_winner === "void" && "Add the latest state that you saw below, to check that the game had gone no further.",
    record.start.seal && `The game’s id is ${record.start.seal.game_id}.`,
  ]);
  if (verdict.payouts) showMoney(verdict, record.end, names);
  fill("#caveats", isUnfinished ? [] : caveats(record, verdict));
  $("#limits").hidden = !$("#caveats").children.length;
  fill("#story", verdict.events.map((event) => (event.purpose === "opening" ? "Roll-off: " : "") + tell(event, names)));
  $("#replay").hidden = !verdict.events.length;
}

/** So that the example cannot pass for the player's own game. */
export function markAsExample() {
  $("#result").dataset.outcome = "example";
  $("#cause").textContent = `This is not your game. For one like it, the page would say: “${$("#verdict").textContent}”.`;
  $("#verdict").textContent = "An example";
}

function signing({ signed_by }, own) {
  if (!signed_by) return "";
  // Never the whole of an unchecked key, or a player might enter that as the house's.
  return signed_by === own.key ? `It is signed by the key that you ${own.isKept ? "played under" : "gave"}, ${signed_by}.` : `It is signed by a key that begins ${signed_by.slice(0, 8)}.`;
}

function seeding({ seeded_seats: seeded, missing_seats }, names, ownSeat) {
  const seeds = `${seeded.length > 1 ? "seeds" : "seed"} of ${list(seeded.map((seat) => names[seat]))}`;
  if (missing_seats) return [seeded.length ? `The record holds the ${seeds}.` : "The record holds no player’s seed."];
  if (!seeded.length) return ["No player’s seed is in the dice."];
  return [`The dice hold the ${seeds}.`, ownSeat >= 0 && `Your seed counted, as the seed of ${names[ownSeat]}.`];
}

function showMoney(verdict, end, names) {
  const { chip_value, currency } = end.stakes;
  const amount = (units, options) => formatAmount(units, currency, options);
  const rows = ledger(verdict, end, names, amount).map(({ label, net, detail }) => {
    const [row, heading] = [element("tr", ""), element("th", label)];
    heading.append(element("small", detail));
    row.append(heading, element("td", amount(net, { signed: true })));
    return row;
  });
  $("#money tbody").replaceChildren(...rows);
  $("#money-notes").textContent = `A chip is worth ${amount(chip_value)}${decimalsOf(currency) ? `, which the record writes as ${chip_value}` : ""}.`;
  $("#money").hidden = false;
}

function tell(event, names) {
  const [name, from, to] = [event.seat, event.from_seat, event.to_seat].map((seat) => names[seat]);
  switch (event.type) {
    case "rolled":
      return `${name} rolls ${event.roll.join(", ")}: ${event.faces.join(", ")}.`;
    case "chips_moved": {
      const chips = event.chips === 1 ? "a chip" : `${event.chips} chips`;
      if (event.cause === "wild") return `${to} takes a chip from ${from}.`;
      if (!from) return `${to} takes ${chips} from the pot.`;
      return to ? `${from} passes ${chips} to ${to}.` : `${from} puts ${chips} in the pot.`;
    }
    case "opening_tied":
      return `${list(event.seats.map((seat) => names[seat]))} tie, and roll again.`;
    case "opening_won":
      return `${name} goes first.`;
    case "player_gone":
      return `${name} leaves.`;
    case "game_won":
      return `${name} wins ${ENDINGS[event.reason]}.`;
    case "game_ended":
      return ENDINGS[event.reason];
    default:
      return "";
  }
}
