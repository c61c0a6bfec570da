// Draws a verdict. Text only ever reaches the page through textContent, so a name is never markup.
import { caveats } from "./caveats.js";
import { decimalsOf, money } from "./money.js";

export const $ = (selector) => document.querySelector(selector);

const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });
const list = (items) => new Intl.ListFormat("en").format(items);

// Its own direction marks are dropped and it is isolated, so that it cannot reorder a sentence.
const isolated = (text) => `\u2068${text.replace(/[\u202a-\u202e\u2066-\u2069\u2028\u2029\p{Cc}]/gu, "")}\u2069`;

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
export function showMessage(outcome, headline, cause = "") {
  $("#result").hidden = false;
  $("#result").dataset.outcome = outcome;
  $("#verdict").textContent = headline;
  $("#cause").textContent = cause;
  fill("#findings", []);
  $("#money").hidden = $("#limits").hidden = $("#replay").hidden = true;
}

/** `own` is what the player gave beside the record: `{key, start, seedHash}`. */
export function showVerdict(record, verdict, own) {
  const { players } = record.start;
  // Two players may share a name, but never a seat.
  const shared = new Set(players.map(({ name }) => name)).size < players.length;
  const names = players.map(({ name }, seat) => isolated(name) + (shared ? ` (seat ${seat})` : ""));
  const ownSeat = players.findIndex(({ seed_hash }) => own.seedHash && seed_hash === own.seedHash);

  if (!verdict.valid) showMessage("invalid", "This game is not valid", verdict.detail);
  else if (own.seedHash && ownSeat < 0) {
    showMessage("doubtful", "Your seed is not in this game", "The record agrees with itself, but it may not be the game that you played.");
  } else showMessage("valid", "This game is valid", "Every roll follows from the seeds, and the game ends as recorded.");

  fill("#findings", [
    verdict.valid && tell(verdict.events.at(-1), names),
    signing(verdict, own),
    ...(verdict.valid ? seeding(verdict.seeded_seats, names, ownSeat) : []),
    own.start ? "The start is your own copy." : "The start came with the record. Add your own copy below, if you saved one.",
    record.start.seal && `The game’s id is ${record.start.seal.game_id}.`,
  ]);
  if (verdict.payouts) showMoney(verdict, record.end.stakes, names);
  fill("#caveats", caveats(record, verdict));
  $("#limits").hidden = !$("#caveats").children.length;
  fill("#story", story(verdict.events, names, Boolean(record.start.opening)));
  $("#replay").hidden = !verdict.events.length;
}

function signing({ valid, signed_by }, own) {
  if (!signed_by) return valid && "It is not signed.";
  if (signed_by === own.key) return `It is signed by the key that you gave, ${signed_by}.`;
  return `It is signed by the key ${signed_by}.${own.key ? "" : " Enter the house’s published key below, to compare them."}`;
}

function seeding(seeded, names, ownSeat) {
  if (!seeded.length) return ["No player’s seed is in the dice."];
  return [
    `The dice hold the ${seeded.length > 1 ? "seeds" : "seed"} of ${list(seeded.map((seat) => names[seat]))}.`,
    ownSeat >= 0 && `Your seed counted, as the seed of ${names[ownSeat]}.`,
  ];
}

function showMoney({ payouts, fee, carry_over }, { chip_value, currency }, names) {
  const unit = /^[A-Z]{3}$/.test(currency) ? currency : isolated(currency);
  const amount = (units, sign) => money(units, unit, sign);
  const rows = payouts.map(({ seat, paid_in, paid_out, net }) => {
    const row = element("tr", "");
    const cells = [amount(paid_in), amount(paid_out), amount(net, "exceptZero")];
    row.append(element("th", names[seat]), ...cells.map((cell) => element("td", cell)));
    return row;
  });
  $("#money tbody").replaceChildren(...rows);
  $("#money-notes").textContent = [
    `A chip is worth ${amount(chip_value)}${decimalsOf(currency) ? `, which the record writes as ${chip_value}` : ""}.`,
    fee !== undefined && `The house’s fee is ${amount(fee)}.`,
    carry_over && `${amount(carry_over)} waits for the next game.`,
  ].filter(Boolean).join(" ");
  $("#money").hidden = false;
}

function* story(events, names, inRollOff) {
  for (const event of events) {
    inRollOff &&= event.type !== "opening_won";
    yield (inRollOff && event.type === "rolled" ? "Roll-off: " : "") + tell(event, names);
  }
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
