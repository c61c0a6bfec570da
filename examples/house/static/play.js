// Joins the page's buttons to the phone, and keeps asking the house.
import { Player } from "../verify/player.js";
import { countDown, draw } from "./draw.js";
import { $, CANNOT_CHECK, NO_ANSWER, say, waitASecond } from "./page.js";
import { PATIENCE_MS, Phone, Refused } from "./phone.js";

/** @import { Scene } from "./phone.js" */
/** @import { View } from "./findings.js" */

const NEW_PRICE_MS = 1000;
// In an input method, Enter confirms a word. Safari tells only by this code.
const INPUT_METHOD = 229;

/** @type {View} */
let view;
let termsChangedAt = -Infinity;
let queue = Promise.resolve();
// Where storage is blocked, even naming `localStorage` throws.
const storage = {
  getItem: (/** @type {string} */ name) => localStorage.getItem(name),
  setItem: (/** @type {string} */ name, /** @type {string} */ text) =>
    localStorage.setItem(name, text),
};
const phone = new Phone(call, { storage, page: new URL("verify/", location.href).href });

/** @type {(path: string, body?: object) => Promise<any>} */
async function call(path, body) {
  const headers = { "Content-Type": "application/json" };
  const post = body && { method: "POST", headers, body: JSON.stringify(body) };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const response = await fetch(path, { ...post, signal: patience.signal }).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  if (!response || !answer?.detail) throw new Error(NO_ANSWER);
  throw response.status < 500 ? new Refused(answer.detail) : new Error(answer.detail);
}

/**
 * One at a time, so that an older answer never covers a newer one.
 * @param {() => Promise<Scene>} request
 * @param {HTMLElement} [tapped] Its button, which shows that it is being sent.
 */
function run(request, tapped) {
  if (tapped?.hasAttribute("aria-busy")) return queue;
  tapped?.setAttribute("aria-busy", "true");
  return (queue = queue.then(async () => {
    try {
      const scene = show(await request().finally(() => tapped?.removeAttribute("aria-busy")));
      if (tapped) say("", "#refused");
      await phone.giveSeed(scene)?.then(show);
      say("");
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      // What the house says to a tap stays for a while. Anything else goes with the next answer.
      say(message, tapped && message !== NO_ANSWER ? "#refused" : "#trouble");
      countDown(0);
    }
  }));
}

/** @param {Scene} scene */
function show(scene) {
  /** @param {View} [of] */
  const moment = (of) => JSON.stringify([of?.update?.state, of?.waiting, of?.is_service_up]);
  if (moment(view) !== moment(scene.view)) say("", "#refused");
  if (view && JSON.stringify(view.terms) !== JSON.stringify(scene.view.terms))
    termsChangedAt = performance.now();
  view = scene.view;
  draw(scene);
  return scene;
}

/** @type {(path: string, body?: object) => void} */
const tap = (path, body = {}) => void run(() => phone.ask(path, body), $(`#${path}`));

// A tap takes its values from the view on the screen, which may change while it waits its turn.
$("#lobby").onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  if (performance.now() - termsChangedAt < NEW_PRICE_MS) return;
  run(phone.sit.bind(phone, $("#name").value, view.terms), $("#sit"));
};
$("#name").oninput = () => say("", "#refused");
$("#name").onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing, keyCode }) =>
  !(key === "Enter" && (isComposing || keyCode === INPUT_METHOD));
$("#roll").onclick = () => {
  if ($("#roll").getAttribute("aria-disabled") === "true") return;
  tap("roll", { game: view.start?.seal?.game_id, step: view.update?.state.step });
};
$("#deal").onclick = () => tap("deal");
$("#stand").onclick = () => tap("stand");

async function keepAsking() {
  for (;;) {
    await run(() => phone.ask("table"));
    await waitASecond();
  }
}

// Making a throwaway seed shows whether this browser has the cryptography to check a game.
const items = new Map();
const scratch = { getItem: items.get.bind(items), setItem: items.set.bind(items) };
const trial = new Player({ publicKey: "0".repeat(64), storage: scratch }).promise();
trial.then(keepAsking, () => say(CANNOT_CHECK));
