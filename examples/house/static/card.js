// What the page says of the terms, of a game and of the history. It has no DOM.
import { money } from "../verify/money.js";
import { settle } from "../verify/rules.js";
import { inSentence, list } from "../verify/sentences.js";
import { describeStakes, describeTerms } from "../verify/terms.js";

/** @import { Entry } from "../verify/history.js" */
/** @import { Sight, Terms, View } from "./sight.js" */

/**
 * @typedef {object} Card
 * @property {"playing" | "valid" | "called-off" | "unchecked" | "invalid"} tone
 * @property {string} headline
 * @property {string[]} details
 * @property {("agree" | "decline" | "roll")[]} [offers]
 */

// An honest house calls a game off when a friend declines, so a few mean nothing.
const MANY_GAMES = 3;
const LARGE_SHARE = 1 / 5;
const OUTCOMES = { won: "Won", lost: "Lost", calledOff: "Called off", unfinished: "Not ended" };
const LOST_COPY =
  "This phone has lost its own copy of this game, perhaps because its storage was cleared.";

/** @type {(terms: Terms, players: number) => string[]} */
export function describeBet({ rules, stakes, chips }, players) {
  const table = { stakes, players: Array(players).fill({ starting_chips: chips }) };
  const [won] = settle(/** @type {any} */ ({ ...table, result: { winner_seat: 0 } })).payouts;
  const [stake, prize, gain] = [won.paid_in, won.paid_out, won.net].map((units) =>
    money(units, stakes.currency),
  );
  return [
    `You put in ${stake}, and you can lose all of it.`,
    `One player wins what everyone put in, less any fee. With ${players} players the winner gets ${prize}, which is a gain of ${gain}.`,
    ...(rules.final_roll === "dot_out" ? ["If nobody wins, the house holds the pot."] : []),
    `The game is ${rules.variant}, and you buy ${chips} chips. ${describeStakes(stakes)}`,
    "If you leave in mid-game, the house rolls for you and your bet stands.",
  ];
}

/** @type {(state: Api["State"], seat: number) => string[]} */
export const namesIn = ({ players }, seat) =>
  players.map(({ name }, each) => inSentence(name) + (each === seat ? " (you)" : ""));

/** @type {(view: Required<View>, sight: Sight) => Card} */
export function cardOf(view, sight) {
  const { start, update, has_seed, declined, refunded } = view;
  const { state, next } = update;
  const names = namesIn(state, sight.seat);
  if (sight.verdict) return cardOfVerdict(view, sight.verdict, sight.seat, names);
  if (refunded.includes(start.seal?.game_id ?? "")) {
    const details = [
      "The house says that this game can never end, and has given every stake back.",
    ];
    return { tone: "called-off", headline: "The game was refunded", details };
  }
  if (next?.action === "reveal" && declined.length) {
    const details = [`${whoDeclined(view, names)} No money changes hands.`];
    return { tone: "called-off", headline: "The game is being called off", details };
  }
  if (sight.hasLostCopy) return cardWithoutCopy(view, sight.seat, names);
  if (!next) {
    const why = whoDeclined(view, names) || "Your seed was not given in time.";
    const details = [why, "No money changes hands."];
    return { tone: "called-off", headline: "The game was called off", details };
  }
  if (next.action !== "reveal") return cardOfPlay(update, sight.seat, names);
  const details = [
    `You are ${inSentence(start.players[sight.seat].name)}.`,
    ...describeTerms(start),
  ];
  if (has_seed || sight.seed) {
    const headline = has_seed ? "Waiting for the others’ seeds" : "Sending your seed…";
    return { tone: "playing", headline, details };
  }
  const headline = "Read the terms before your seed goes";
  return { tone: "playing", headline, details, offers: ["agree", "decline"] };
}

/** @type {(view: Required<View>, names: string[]) => string} */
const whoDeclined = ({ declined }, names) =>
  declined.length
    ? `The house says that ${list(declined.map((seat) => names[seat]))} declined.`
    : "";

/** @type {(update: Api["Update"], seat: number, names: string[]) => Card} */
function cardOfPlay({ state, next }, seat, names) {
  const chips = state.players.map(({ chips }, each) => `${names[each]} has ${chips}.`);
  const details = [...chips, `The pot has ${state.pot}.`];
  const purpose = next?.purpose === "opening" ? ", to see who starts" : "";
  if (next?.seat === seat)
    return { tone: "playing", headline: `Your roll${purpose}`, details, offers: ["roll"] };
  return { tone: "playing", headline: `${names[next?.seat ?? 0]} rolls${purpose}`, details };
}

/** @type {(view: Required<View>, seat: number, names: string[]) => Card} */
function cardWithoutCopy({ update, has_seed }, seat, names) {
  const { state, next, payouts } = update;
  /** @type {Card} */
  const card = { tone: "unchecked", headline: "This phone cannot check the game", details: [] };
  if (next?.action === "reveal")
    return { ...card, details: [LOST_COPY], offers: has_seed ? [] : ["decline"] };
  if (next) {
    const playing = cardOfPlay(update, seat, names);
    return { ...playing, tone: "unchecked", details: [LOST_COPY, ...playing.details] };
  }
  const net = money(payouts?.[seat].net ?? 0, state.stakes?.currency, "exceptZero");
  return { ...card, details: [LOST_COPY, `The house says that your net is ${net}.`] };
}

/** @type {(view: Required<View>, verdict: Api["Verdict"], seat: number, names: string[]) => Card} */
function cardOfVerdict(view, verdict, seat, names) {
  const { valid, detail = "", payouts, missing_seats = [], would_have_won } = verdict;
  const { result, no_winner, stakes } = view.update.state;
  const evidence = "Its link, below, is your evidence.";
  if (!valid)
    return { tone: "invalid", headline: "This game is not valid", details: [detail, evidence] };
  const net = `Your net is ${money(payouts?.[seat].net ?? 0, stakes?.currency, "exceptZero")}.`;
  if (no_winner !== "void") {
    const winner = result ? names[result.winner_seat] : "Nobody";
    const headline = result?.winner_seat === seat ? "You win" : `${winner} wins`;
    const details = ["Your phone has replayed the game, and it is valid.", net];
    return { tone: "valid", headline, details };
  }
  const declined = whoDeclined(view, names);
  if (missing_seats.includes(seat)) {
    const doubt = declined
      ? `${declined} Yours may have come a moment after that.`
      : `Unless you were offline or out of time, that is false. ${evidence}`;
    const details = ["You agreed to play, and this phone gave up your seed.", doubt, net];
    const headline = "The house says that your seed never came";
    return { tone: declined ? "called-off" : "invalid", headline, details };
  }
  const why = missing_seats.length
    ? declined ||
      `The house says that no seed came from ${list(missing_seats.map((each) => names[each]))}.`
    : `With the same dice, ${names[would_have_won ?? -1] ?? "nobody"} would have won.`;
  return { tone: "called-off", headline: "The game was called off", details: [why, net] };
}

/** @type {(game: Entry, refunded: string[]) => string} */
export function describeEntry({ id, outcome, date, net, currency, others, blamed }, refunded) {
  const isRefunded = outcome === "unfinished" && refunded.includes(id);
  return [
    date && new Date(date).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    isRefunded ? "Refunded, says the house" : OUTCOMES[outcome],
    net !== undefined && money(net, currency, "exceptZero"),
    `against ${list(others.map(inSentence))}`,
    blamed && "the house said that your seed never came",
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(stopped: number, all: number) => string} */
export const suspicionOf = (stopped, all) =>
  stopped >= MANY_GAMES && stopped / all > LARGE_SHARE
    ? `${stopped} of your ${all} games here were called off or never ended. Other players who decline can cause that. So can a house that stops each game that it would lose: if it goes on, think of playing elsewhere.`
    : "";
