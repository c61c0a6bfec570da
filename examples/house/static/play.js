// The phone's side. Whatever the house sends goes through `player` before it is shown.
import { ignoreComposingEnter } from "../verify/composing.js";
import { guardFromTranslation } from "../verify/untranslated.js";
import { Player } from "../verify/player.js";
import { drawGame, drawHistory, drawLobby, drawRefusal } from "./draw.js";
import { $, DOWN, say, waitASecond } from "./page.js";
import { sightOf } from "./sight.js";

/** @import { Terms, View } from "./sight.js" */

const LOST = "The house cannot be reached. Trying again…";
const BACK = "The game service is back.";
const AGREED = "left-center-right house terms";

/** @type {string[]} */
let keys = [];
/** @type {View} */
let view;
let shown = "";
let queue = Promise.resolve();

const player = () => new Player({ publicKey: keys, page: new URL("verify/", location.href).href });

/**
 * POST `body`, or without one GET.
 * @type {(path: string, body?: object) => Promise<any>}
 */
async function call(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const signal = AbortSignal.timeout(10_000);
  const response = await fetch(path, { ...post, signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? LOST);
}

/**
 * One at a time, so that an older answer never covers a newer one.
 * @param {() => Promise<View>} request
 */
function run(request) {
  queue = queue.then(request).then(show);
  return (queue = queue.catch((error) => say(error.message)));
}

/** @param {() => Promise<View>} request */
function tap(request) {
  say("");
  if (view.is_service_up) say("", "#service");
  run(request);
}

/** @param {View} latest */
async function show(latest) {
  view = latest;
  if ($("#trouble").textContent === LOST) say("");
  if (!view.is_service_up) say(DOWN, "#service");
  else if ($("#service").textContent === DOWN) say(BACK, "#service");
  const { update, has_seed, declined, refunded, start } = view;
  // The house's key changes when the service's is rotated.
  if (!keys.includes(start?.seal?.public_key ?? keys[0])) {
    keys = (await call("terms")).publicKey;
    $("#key").textContent = keys.join(" ");
  }
  if (!keys.length) return;
  drawLobby(view);
  // While seeds are awaited it looks each time, since another tab may have agreed.
  const wanted = JSON.stringify([update?.state, has_seed, declined, refunded]);
  const isSeedDue = update?.next?.action === "reveal" && !has_seed;
  if (wanted === shown && !isSeedDue) return;
  if (update) await showGame(/** @type {Required<View>} */ (view), isSeedDue);
  drawHistory(await player().history(), view);
  shown = wanted;
}

/** @type {(game: Required<View>, isSeedDue: boolean) => Promise<void>} */
async function showGame(game, isSeedDue) {
  const sight = await sightOf(player(), game).catch((refusal) => drawRefusal(game, refusal));
  if (!sight) return;
  drawGame(game, sight);
  // The player has agreed, but the house was down or the page was closed before the seed came.
  if (isSeedDue && sight.seed && !game.declined.includes(sight.seat))
    await call("seed", { game: game.start.seal?.game_id, seed: sight.seed });
}

/** @param {Terms} terms */
async function sit(terms) {
  const seed_hash = await player().promise();
  // The game is held to what was on the screen now, whatever the house offers later.
  localStorage.setItem(AGREED, JSON.stringify(terms));
  return call("sit", { name: $("#name").value, seed_hash });
}

/** @param {View} view */
async function agree({ start, terms }) {
  const agreed = JSON.parse(localStorage.getItem(AGREED) ?? "null") ?? terms;
  const { seed } = await player().accept(/** @type {Api["State"]} */ (start), agreed);
  return call("seed", { game: start?.seal?.game_id, seed });
}

/** @param {View} view */
const roll = ({ update }) =>
  call("roll", { game: update?.state.seal?.game_id, step: update?.state.step });

// Each is bound to what was shown at the tap, since a newer view may come before its turn.
$("#lobby").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  tap(sit.bind(null, view.terms));
};
$("#agree").onclick = () => tap(agree.bind(null, view));
$("#roll").onclick = () => tap(roll.bind(null, view));
$("#deal").onclick = () => tap(() => call("deal", {}));
$("#stand").onclick = $("#decline").onclick = () => tap(() => call("stand", {}));

async function keepAsking() {
  for (;;) {
    await run(() => call("table"));
    await waitASecond();
  }
}
ignoreComposingEnter();
guardFromTranslation();
keepAsking();
