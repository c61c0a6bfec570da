// Draws the lobby, the game and the history.
import { cardOf, namesIn } from "./card.js";
import { $, element, fill, say } from "./page.js";
import {
  describeEntry,
  describeMoves,
  describeOffer,
  list,
  named,
  noticeOf,
  patternIn,
} from "./sentences.js";

/** @import { Scene } from "./phone.js" */
/** @import { Game, History, View } from "./findings.js" */

const DOWN = "The game service is down. No clock runs, and this page goes on once it is back.";
let ticking = 0;
/** @type {{game?: string, step: number}} The latest move that is in the log. */
let logged = { step: -1 };
/** @type {string | undefined} */
let listed;

/** @param {Scene} scene */
export function draw(scene) {
  const { view, history, keys } = scene;
  const focused = document.activeElement;
  say(view.is_service_up ? "" : DOWN, "#service");
  say(noticeOf(scene), "#notice");
  say(keys.join(" "), "#key");
  drawLobby(view, keys.length > 0);
  drawGame(scene);
  if (history) drawHistory(history, scene);
  // The focus goes on to the next action, once what had it is gone.
  if (focused instanceof HTMLElement && focused.closest("[hidden]")) {
    // After the last roll that is the result, or one Enter too many would be a new bet.
    const places = focused.id === "roll" ? ["#headline"] : ["#roll", "#sit", "#deal", "#waiting"];
    const next = places.map($).find((each) => each.offsetParent);
    next?.focus({ preventScroll: true });
  }
}

/** @type {(view: View, hasKeys: boolean) => void} */
function drawLobby({ waiting, is_waiting, terms, update }, hasKeys) {
  $("#lobby").hidden = Boolean(update?.next) || !hasKeys;
  fill("#terms", describeOffer(terms, Math.max(2, waiting.length + (is_waiting ? 0 : 1))));
  const seated = `${is_waiting ? "Seated, with you" : "Seated"}: ${list(waiting.map(named))}.`;
  say(waiting.length ? seated : "Nobody is seated yet.", "#waiting");
  $("#sit").hidden = $("#naming").hidden = is_waiting;
  $("#stand").hidden = !is_waiting;
  $("#deal").hidden = !is_waiting || waiting.length < 2;
}

/** @param {Scene} scene */
function drawGame(scene) {
  const card = cardOf(scene);
  $("#game").hidden = !card;
  if (!card) return;
  const { update, seat, seconds } = /** @type {Game} */ (scene.view);
  const { state, next } = update;
  const isNews = state.seal?.game_id !== logged.game || $("#game").dataset.tone !== card.tone;
  drawLog(update, scene.findings?.seat ?? seat, !scene.findings?.refusal);
  Object.assign($("#game").dataset, { tone: card.tone, step: state.step });
  say(card.headline, "#headline");
  fill("#details", card.details.filter(Boolean));
  $("#house-link").hidden = !card.link;
  $("#house-link").href = `verify/#${card.link?.split("#")[1]}`;
  const isRunning = next && scene.view.is_service_up && !scene.view.is_stuck;
  countDown(isRunning ? seconds : 0, state.phase === "seeding" ? "calls the game off" : "rolls");
  // It stays through the others' turns, and so does the keyboard's focus.
  $("#roll").hidden = !next;
  $("#roll").setAttribute("aria-disabled", String(!card.mayRoll));
  if (isNews) $("#game").scrollIntoView({ block: "start" });
}

/** @type {(seconds: number, deed?: string) => void} It keeps counting between answers. */
export function countDown(seconds, deed) {
  clearTimeout(ticking);
  say(seconds ? `The house ${deed} in ${seconds} s.` : "", "#clock");
  if (seconds) ticking = window.setTimeout(() => countDown(seconds - 1, deed), 1000);
}

/**
 * Lines are only ever added, so that a screen reader says each once.
 * @type {(update: Api["Update"], seat: number, isTrusted: boolean) => void}
 */
function drawLog({ state, events }, seat, isTrusted) {
  if (state.seal?.game_id !== logged.game) {
    logged = { game: state.seal?.game_id, step: -1 };
    $("#rolls").replaceChildren();
  }
  for (const [step, line] of describeMoves(isTrusted ? events : [], namesIn(state, seat))) {
    if (step > logged.step) $("#rolls").prepend(element("p", line));
    logged.step = Math.max(step, logged.step);
  }
}

/** @type {(history: History, scene: Scene) => void} */
function drawHistory(history, scene) {
  const { won, lost, calledOff, unfinished, games } = history;
  const { start, update } = scene.view;
  const isGoingOn = update?.next && games.some(({ id }) => id === start?.seal?.game_id);
  const neverEnded = unfinished - (isGoingOn ? 1 : 0);
  say(`Won ${won}, lost ${lost}, called off ${calledOff}, never ended ${neverEnded}.`, "#counts");
  say(patternIn(history, neverEnded), "#pattern");
  const lines = games.map((game) => `${describeEntry(game, scene)} · `);
  // A link that is replaced under a finger loses its tap.
  if (listed === (listed = String([lines, games[0]?.link]))) return;
  const items = lines.map((line, place) => {
    const [item, link] = [element("li", line), element("a", "check it")];
    item.append(Object.assign(link, { href: games[place].link, target: "_blank" }));
    return item;
  });
  $("#history").replaceChildren(...items);
}
