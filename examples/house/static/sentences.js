// The page's lines on the terms, the rolls and the history. It has no DOM.
import { WARNINGS, describeBet, describeTerms, formatAmount } from "../verify/player.js";
import { warningsOn } from "./sight.js";

/** @import { Scene } from "./phone.js" */
/** @import { History, Terms } from "./sight.js" */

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
  "Once you sit down, anyone who is seated can deal, and you are in. If you then leave, the house rolls for you and your bet stands.",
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
export function describeEntry(game, { view, delivered }) {
  const { id, outcome, date, net, currency = "", others, blamed, missing = [] } = game;
  const isRefunded = outcome === "unfinished" && view.refunded.includes(id);
  return [
    date && new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    isRefunded ? "Refunded, says the house" : OUTCOMES[outcome],
    net !== undefined && formatAmount(net, currency, { signed: true }),
    `against ${list(others.map(named))}`,
    missing.length && `no seed from ${list(missing.map(named))}`,
    blamed && delivered.includes(id) && "though the house had taken yours",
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
  const [stopped, all] = [calledOff + neverEnded, won + lost + calledOff + unfinished];
  if (stopped - explained >= MANY_GAMES && (stopped - explained) / all > LARGE_SHARE)
    sentences.push(`${stopped} of your ${all} games here were called off or never ended.`);
  const causes = "A poor connection can cause that. So can a house that stops games it would lose.";
  return sentences.length ? [...sentences, causes].join(" ") : "";
}

/** @param {Scene} scene */
export function noticeOf({ view, hasLapsed, history }) {
  const lapsed =
    hasLapsed && "Your seat has lapsed, since the house did not hear from you. Sit down again.";
  const isStranger =
    !view.start &&
    !view.is_waiting &&
    history?.games.length &&
    "Your account is gone from this browser, perhaps because its cookies were cleared. The house finishes any game of yours without you: ask its staff for the result.";
  return [isStranger, lapsed].filter(Boolean).join(" ");
}
