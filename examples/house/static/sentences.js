// The page's lines on the terms, the rolls and the history. It has no DOM.
import { WARNINGS, describeBet, describeTerms, formatAmount } from "../verify/player.js";
import { warningsOn } from "./findings.js";
import { seatFor } from "./seats.js";

/** @import { Scene } from "./phone.js" */
/** @import { History, Terms } from "./findings.js" */

// An honest house calls a game off when a phone drops out, so a few mean nothing.
const MANY_GAMES = 3;
const LARGE_SHARE = 1 / 5;
const OUTCOMES = { won: "Won", lost: "Lost", calledOff: "Called off", unfinished: "Not ended" };

/** @param {string} name It is isolated, so that it cannot reorder its sentence. */
export const named = (name) => `\u2068${name.replace(/[\u202a-\u202e\u2066-\u2069]/g, "")}\u2069`;

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat("en").format(items);

/** @type {(terms: Terms, players: number) => string[]} */
export const describeOffer = (terms, players) => [
  ...describeBet(terms, { players }),
  ...describeTerms(terms),
  ...(terms.rules.final_roll === "dot_out" ? ["If nobody wins, the house holds the pot."] : []),
  ...warningsOn(terms).map((warning) => WARNINGS[warning]),
  "Once you sit down, anyone who is seated can deal, and you are in.",
  "Keep this page open until the game begins, since your phone must then send its seed. That is a secret which goes into the dice, so that the house cannot choose them.",
  "If a seed does not come, the game is called off for everyone. The second time within an hour, its player sits out for ten minutes.",
  "If you leave after the game has begun, the house rolls for you and your bet stands.",
];

/**
 * Each move that has a roll in it, by its step: the roll, and what it did.
 * @type {(events: Api["Event"][], names: string[]) => Map<number, string>}
 */
export function describeMoves(events, names) {
  const moves = new Map();
  for (const { type, step, seat = 0, faces, from_seat = -1, to_seat = -1, chips } of events) {
    const [from, to] = [names[from_seat] ?? "the pot", names[to_seat] ?? "the pot"];
    const line = {
      rolled: `${names[seat]} rolls ${faces?.join(", ")}.`,
      chips_moved: `${chips === 1 ? "A chip goes" : `${chips} chips go`} from ${from} to ${to}.`,
      opening_won: `${names[seat]} goes first.`,
    }[type];
    if (line) moves.set(step, `${moves.get(step) ?? ""} ${line}`.trim());
  }
  return moves;
}

/** @type {(game: History["games"][number], scene: Scene) => string} */
export function describeEntry(game, { view, seats }) {
  const { id, outcome, date, net, currency = "", others, blamed, missing = [] } = game;
  const isRefunded = outcome === "unfinished" && view.refunded.includes(id);
  return [
    date && new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    isRefunded ? "Refunded, says the house" : OUTCOMES[outcome],
    net !== undefined && formatAmount(net, currency, { signed: true }),
    `against ${list(others.map(named))}`,
    missing.length && `no seed from ${list(missing.map(named))}`,
    blamed && seatFor(id, seats)?.isDelivered && "though the house had taken yours",
    seatFor(id, seats)?.wouldHaveWon && "you would have won",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(history: History, neverEnded: number) => string} */
export function patternIn({ won, lost, calledOff, unfinished, games }, neverEnded) {
  const absent = games.map(({ others, missing = [] }) => others.filter((x) => missing.includes(x)));
  /** @param {string} name */
  const times = (name) => absent.filter((names) => names.includes(name)).length;
  const often = [...new Set(absent.flat())].filter((name) => times(name) >= MANY_GAMES);
  const sentences = often.map(
    (name) => `${named(name)} gave no seed in ${times(name)} of your games.`,
  );
  const explained = absent.filter((names) => names.some((name) => often.includes(name))).length;
  const inPlay = games.filter(({ outcome, missing }) => outcome === "calledOff" && !missing).length;
  const [stopped, all] = [calledOff - inPlay + neverEnded, won + lost + calledOff + unfinished];
  if (stopped - explained >= MANY_GAMES && (stopped - explained) / all > LARGE_SHARE)
    sentences.push(
      `${stopped} of your ${all} games here were called off for a seed, or never ended.`,
    );
  if (sentences.length)
    sentences.push(
      "A poor connection can cause that. So can a house that stops games it would lose.",
    );
  const byTheHouse = `The house called off ${inPlay} of your games in play. Only the house can do that, and it knows the dice to come.`;
  return (inPlay ? [byTheHouse, ...sentences] : sentences).join(" ");
}

/** @param {Scene} scene */
export function noticeOf({ view, lostSeat, history }) {
  const hasChanged = JSON.stringify(lostSeat?.terms) !== JSON.stringify(view.terms);
  // The phone cannot tell a seat that lapsed from one that was never taken.
  const unseated =
    lostSeat &&
    `${hasChanged ? "The terms have changed. " : ""}You are not seated. Sit down to play.`;
  const stuck =
    view.is_stuck &&
    view.is_service_up &&
    "Your game cannot move. The house keeps trying. If this lasts, tell its staff, who can give every stake back.";
  const isStranger =
    !view.start &&
    !view.is_waiting &&
    history?.games.length &&
    "Your account is gone from this browser, perhaps because its cookies were cleared. The house finishes any game of yours without you: ask its staff for the result.";
  return [isStranger, unseated, stuck].filter(Boolean).join(" ");
}
