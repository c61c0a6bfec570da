// What the page says of the player's latest game. It has no DOM.
import { WARNINGS, describeTerms, formatAmount } from "../verify/player.js";
import { seatFor } from "./seats.js";
import { list, named } from "./sentences.js";

/** @import { Scene } from "./phone.js" */
/** @import { Game, Findings } from "./findings.js" */

/**
 * @typedef {object} Card
 * @property {"playing" | "valid" | "called-off" | "unchecked" | "invalid"} tone
 * @property {string} headline
 * @property {string[]} details
 * @property {boolean} [mayRoll]
 * @property {string} [link] The house's own, for a phone that has no copy.
 */

const NO_COPY =
  "This phone has no copy of this game, so it cannot vouch for it. Its storage may have been cleared. If you never sat down for it, tell the house’s staff.";
const CALLED_OFF = "The game was called off";
const DEALT_IN = "You were dealt in, so you are in this game until it ends.";

/** @type {(state: Api["State"], seat: number) => string[]} */
export const namesIn = ({ players }, seat) =>
  players.map(({ name }, each) => named(name) + (each === seat ? " (you)" : ""));

/** @type {(scene: Scene) => Card | undefined} */
export function cardOf({ view, findings, seats }) {
  if (!view.update || !findings) return undefined;
  const game = /** @type {Game} */ (view);
  const { next } = game.update;
  const id = game.start.seal?.game_id ?? "";
  if (findings.refusal) return cardOfRefusal(game, findings.refusal);
  if (view.refunded.includes(id)) {
    const details = ["The house says that it can never end, and has given every stake back."];
    return { tone: "called-off", headline: "The game was refunded", details };
  }
  if (findings.hasNoCopy) return cardWithoutCopy(game);
  if (findings.verdict?.valid === false) {
    const details = [findings.verdict.detail ?? "", "Its link, below, is your evidence."];
    return { tone: "invalid", headline: "This game is not valid", details };
  }
  if (findings.unshown) {
    const why = "The lobby did not show this, so your phone gave no seed.";
    const details = [...findings.unshown.map((code) => WARNINGS[code]), why, aboutTheEnd(game)];
    return { tone: "invalid", headline: "Your phone refuses this game", details };
  }
  const isDelivered = Boolean(seatFor(id, seats)?.isDelivered);
  if (findings.verdict) return cardOfVerdict(game, findings.verdict, findings.seat, isDelivered);
  if (next?.action !== "reveal") return cardOfPlay(game.update, findings.seat);
  const others = game.start.players.filter(
    (_, seat) => seat !== findings.seat && game.awaited_seats?.includes(seat),
  );
  const awaited = others.length ? list(others.map(({ name }) => named(name))) : "the house";
  const headline = isDelivered ? `Waiting for ${awaited}` : "Sending your seed…";
  return { tone: "playing", headline, details: [DEALT_IN, ...describeTerms(game.start)] };
}

/** @param {Game} game */
function aboutTheEnd({ update: { state, next } }) {
  if (state.no_winner === "void") return "The house says that your stake came back.";
  if (!next) return "The house says that the game is over.";
  return next.action === "reveal" ? "Without your seed, it will be called off." : "";
}

/** @type {(game: Game, refusal: NonNullable<Findings["refusal"]>) => Card} */
function cardOfRefusal(game, { code, message }) {
  const details = [message, aboutTheEnd(game)];
  return code === "not_stored" || code === "unsupported"
    ? { tone: "unchecked", headline: "This phone cannot check the game", details, link: game.link }
    : { tone: "invalid", headline: "Your phone refuses this game", details };
}

/** @type {(update: Api["Update"], seat: number) => Card} */
function cardOfPlay({ state, next }, seat) {
  const names = namesIn(state, seat);
  const chips = state.players.map(({ chips }, each) => `${names[each]} has ${chips}.`);
  const mayRoll = next?.seat === seat;
  const who = mayRoll ? "Your roll" : `${names[next?.seat ?? 0]} rolls`;
  const headline = who + (next?.purpose === "opening" ? ", to see who starts" : "");
  const details = [DEALT_IN, ...chips, `The pot has ${state.pot}.`];
  return { tone: "playing", headline, details, mayRoll };
}

/** @type {(game: Game) => Card} */
function cardWithoutCopy(game) {
  const { update, seat, link } = game;
  const { state, next, payouts } = update;
  if (next?.action === "reveal") {
    const details = [NO_COPY, game.has_seed ? "" : aboutTheEnd(game)];
    return { tone: "unchecked", headline: "This phone cannot check the game", details };
  }
  if (next) {
    const playing = cardOfPlay(update, seat);
    return { ...playing, tone: "unchecked", details: [NO_COPY, ...playing.details] };
  }
  const isVoid = state.no_winner === "void";
  const net = `The house says that your net is ${netOf(state, payouts?.[seat])}.`;
  const details = [NO_COPY, isVoid ? aboutTheEnd(game) : net];
  const ending = isVoid ? CALLED_OFF : winnerOf(state, seat);
  return { tone: "unchecked", headline: `${ending}, says the house`, details, link };
}

/** @type {(state: Api["State"], payout?: Api["Payout"]) => string} */
const netOf = ({ stakes }, payout) =>
  formatAmount(payout?.net ?? 0, stakes?.currency ?? "", { signed: true });

/** @type {(state: Api["State"], seat: number) => string} */
const winnerOf = ({ result, players }, seat) =>
  result?.winner_seat === seat
    ? "You win"
    : `${result ? named(players[result.winner_seat].name) : "Nobody"} wins`;

/** @type {(game: Game, verdict: Api["Verdict"], seat: number, isDelivered: boolean) => Card} */
function cardOfVerdict({ update: { state } }, verdict, seat, isDelivered) {
  const { payouts, missing_seats = [], would_have_won } = verdict;
  if (state.no_winner !== "void") {
    const net = `Your net is ${netOf(state, payouts?.[seat])}.`;
    const details = ["Your phone has replayed the game, and it is valid.", net];
    return { tone: "valid", headline: winnerOf(state, seat), details };
  }
  const [names, refund] = [namesIn(state, seat), "Your stake came back."];
  if (missing_seats.includes(seat) && isDelivered) {
    const details = ["But it took that seed from this phone. Its link is below.", refund];
    return { tone: "invalid", headline: "The house says that your seed never came", details };
  }
  const why = missing_seats.length
    ? `No seed came in time from ${list(missing_seats.map((each) => names[each]))}.`
    : `Only the house can call off a game in play. With the same dice, ${names[would_have_won ?? -1] ?? "nobody"} would have won.`;
  return { tone: "called-off", headline: CALLED_OFF, details: [why, refund] };
}
