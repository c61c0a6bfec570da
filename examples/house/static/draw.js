// Draws the page. Text reaches it only through textContent, so a name is never markup.
import { money } from "../verify/money.js";
import { inSentence, list } from "../verify/sentences.js";
import { warningsOn } from "../verify/start.js";
import { describeStakes, describeTerms } from "../verify/terms.js";

/** @import { Player } from "../verify/player.js" */

/**
 * @typedef {object} View What the house says. The game's parts are absent before the first.
 * @property {string[]} waiting
 * @property {boolean} is_waiting
 * @property {Api["State"]} [start]
 * @property {Api["Update"]} [update]
 * @property {boolean} [has_seed]
 * @property {number} [seconds]
 *
 * @typedef {{seat?: number, verdict?: Api["Verdict"]}} Sight What this phone has checked itself.
 */

// An honest house calls a game off when a friend's seed is late, so a few mean nothing.
const MANY_GAMES = 3;
const LARGE_SHARE = 1 / 5;
const OUTCOMES = { won: "Won", lost: "Lost", calledOff: "Called off", unfinished: "Not ended" };

/** @type {(selector: string) => any} */
export const $ = (selector) => document.querySelector(selector);

/** @type {(tag: string, text: string) => HTMLElement} */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @type {(selector: string, lines: string[]) => void} */
const fill = (selector, lines) =>
  $(selector).replaceChildren(...lines.map((line) => element("li", line)));

/** @type {(message: string, place?: string) => void} */
export function say(message, place = "#trouble") {
  Object.assign($(place), { textContent: message, hidden: !message });
}

/** @type {(view: View, terms: {rules: Api["Rules"], stakes: NonNullable<Api["Stakes"]>, chips: number}) => void} */
export function drawLobby({ waiting, is_waiting, update, seconds }, { rules, stakes, chips }) {
  $("#lobby").hidden = Boolean(update?.next);
  $("#terms").textContent =
    `The game is ${rules.variant}, and you buy ${chips} chips. ${describeStakes(stakes)}`;
  $("#waiting").textContent = waiting.length
    ? `Seated: ${list(waiting.map(inSentence))}.`
    : "Nobody is seated yet.";
  $("#sit").hidden = is_waiting;
  $("#stand").hidden = !is_waiting;
  $("#deal").hidden = !is_waiting || waiting.length < 2;
  const then = update?.state.phase === "seeding" ? "calls the game off" : "rolls";
  $("#clock").textContent = update?.next ? `The house ${then} in ${seconds} s.` : "";
}

/** @type {(headline: string, details: string[], act?: [string, () => void]) => void} */
function drawCard(headline, details, [label, onclick] = ["", () => {}]) {
  $("#game").hidden = false;
  $("#headline").textContent = headline;
  fill("#details", details);
  Object.assign($("#act"), { textContent: label, onclick, hidden: !label });
}

/** @param {Error} refusal */
export function drawRefusal({ message }) {
  drawCard("Your phone refuses this game", [message]);
  fill("#warnings", []);
  fill("#rolls", []);
}

/** @type {(view: Required<View>, sight: Sight, actions: {giveSeed: () => void, roll: () => void}) => void} */
export function drawGame({ start, update, has_seed }, { seat, verdict }, { giveSeed, roll }) {
  const { state, next } = update;
  const names = state.players.map(({ name }) => inSentence(name));
  const rolls = (verdict ?? update).events.filter(({ type }) => type === "rolled");
  fill(
    "#rolls",
    rolls.map((event) => `${names[event.seat ?? 0]} rolls ${event.faces?.join(", ")}.`).reverse(),
  );
  fill("#warnings", warningsOn({ start, end: state }));
  $("#game").dataset.step = state.step;
  if (verdict) return drawCard(...describeVerdict(verdict, state, seat, names));
  if (!next) return drawCard("The game was called off before you gave your seed", []);
  if (next.action === "reveal") {
    if (has_seed) return drawCard("Waiting for the others’ seeds", describeTerms(start));
    return drawCard("Read the terms before your seed goes", describeTerms(start), [
      "I agree: give my seed",
      giveSeed,
    ]);
  }
  const chips = [
    ...state.players.map(({ chips }, each) => `${names[each]} has ${chips}.`),
    `The pot has ${state.pot}.`,
  ];
  const purpose = next.purpose === "opening" ? ", to see who starts" : "";
  if (next.seat === seat) drawCard(`Your roll${purpose}`, chips, ["Roll", roll]);
  else drawCard(`${names[next.seat ?? 0]} rolls${purpose}`, chips);
}

/** @type {(verdict: Api["Verdict"], end: Api["State"], seat: number | undefined, names: string[]) => [string, string[]]} */
function describeVerdict(
  { valid, detail = "", payouts, missing_seats, would_have_won },
  end,
  seat,
  names,
) {
  if (!valid) return ["This game is not valid", [detail, "Its link, below, is your evidence."]];
  const net = `Your net is ${money(payouts?.[seat ?? 0].net ?? 0, end.stakes?.currency, "exceptZero")}.`;
  if (end.result) {
    const winner =
      end.result.winner_seat === seat ? "You win" : `${names[end.result.winner_seat]} wins`;
    return [winner, ["Your phone has replayed the game, and it is valid.", net]];
  }
  const missing = list((missing_seats ?? []).map((each) => names[each]));
  const why = missing
    ? `The house says that no seed came from ${missing}.`
    : `With the same dice, ${names[would_have_won ?? -1] ?? "nobody"} would have won.`;
  return ["The game was called off", [why, net]];
}

/** @type {(history: Awaited<ReturnType<Player["history"]>>, view: View) => void} */
export function drawHistory({ won, lost, calledOff, unfinished, games }, { start, update }) {
  const isGoingOn = update?.next && games.some(({ id }) => id === start?.seal?.game_id);
  const neverEnded = unfinished - (isGoingOn ? 1 : 0);
  $("#counts").textContent =
    `Won ${won}, lost ${lost}, called off ${calledOff}, never ended ${neverEnded}.`;
  const items = games.map(({ outcome, link }) => {
    const item = element("li", `${OUTCOMES[outcome]}: `);
    item.append(Object.assign(element("a", "check it"), { href: link, target: "_blank" }));
    return item;
  });
  $("#history").replaceChildren(...items);
  const stopped = calledOff + neverEnded;
  const isSuspect = stopped >= MANY_GAMES && stopped / games.length > LARGE_SHARE;
  const warning = `${stopped} of your ${games.length} games here were called off or never ended. A house can stop each game that it would lose, so think of playing elsewhere.`;
  say(isSuspect ? warning : "", "#suspicion");
}
