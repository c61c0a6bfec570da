// Follows a room, and shows each of its versions in turn.
import { ignoreComposingEnter } from "../web/verify/composing.js";
import { guardFromTranslation, keepNames } from "../web/verify/untranslated.js";
import { $, pause } from "../web/shared/dom.js";
import { inSentence } from "../web/shared/names.js";
import { ignoreStrayTaps } from "../web/shared/taps.js";
import { keepAwake } from "./awake.js";
import { describeGame, isNextPractice, offerVariants, prepareChoice } from "./choice.js";
import { drawClaims } from "./claims.js";
import { drawEntry, offerJoining, offerNewRoom } from "./entry.js";
import { drawEvening } from "./evening.js";
import { drawClock, drawGame, isPractice, showMove, withdraw } from "./game.js";
import { drawInvitation } from "./invite.js";
import { drawLobby } from "./lobby.js";
import { drawNextGame } from "./next-game.js";
import { ask, follow } from "./relay.js";

/** @import { Me, Refusal, Room, Send, View } from "./relay.js" */

const LOST = "The connection is lost, so this may be out of date. Trying again…";
const SERVICE_DOWN = "The game service is down, so no game can start or move. Trying again…";
const CALL_IN_MS = 10_000;
// Mail and chat may add to the end of a link.
let id = /^[\w-]*/.exec(new URLSearchParams(location.search).get("room") ?? "")?.[0] ?? "";
/** @type {Me} */
let me = { person: null, names: [], claim: null, judges: [] };
/** @type {string[]} */
let away = [];
/** @type {Room | undefined} The version on the screen, once it has been animated. */
let shown;
/** @type {Room[]} */
const waiting = [];
/** @type {number | undefined} When the relay will move, by this phone's own clock. */
let due;
// Whoever opens the page, or looks at it again, is back. That is said once it has caught up.
let isReturning = true;
let isUpToDate = false;
let isWatching = false;
let callsIn = 0;
let stopFollowing = () => {};
const trouble = { over: "", lost: "", refused: "", service: "" };
/** @type {Element | null} */
let focused = null;

/** @param {Partial<typeof trouble>} news */
function say(news) {
  const { over, lost, refused, service } = Object.assign(trouble, news);
  const message = over || lost || refused || service;
  $("#failure").hidden = !message;
  // Setting it again would make a screen reader repeat it.
  if ($("#failure-reason").textContent !== message) $("#failure-reason").textContent = message;
  $("#table").classList.toggle("stale", Boolean(over || lost));
}

/** @param {string} reason */
function end(reason) {
  stopFollowing();
  say({ over: reason });
  due = undefined;
  keepAwake(false);
  if (shown?.update?.next) withdraw();
}

/**
 * Each request names the version that it was made on, so that it counts once at most.
 * @type {Send}
 */
async function send(action, fields = {}) {
  const before = shown;
  say({ refused: "" });
  await ask(`rooms/${id}/${action}`, { version: before?.version, ...fields }).catch((refusal) => {
    // Another tap, or the computer, got there first.
    if (action === "move" && (shown?.moved !== before?.moved || waiting.length)) return;
    // Each kind goes when its own cause has gone.
    say(refusal.status === 502 ? { service: SERVICE_DOWN } : { refused: refusal.message });
    if (trouble.service) watchTheService();
    draw();
  });
}

/** Tell the relay that this phone is here, and learn whose it is, which another tab can change. */
async function callIn() {
  if (document.hidden || trouble.over) return;
  const turn = ++callsIn;
  try {
    const answer = await ask(`rooms/${id}/me`);
    if (turn === callsIn) me = answer;
    draw();
  } catch (error) {
    const { status, message } = /** @type {Refusal} */ (error);
    if (status === 404) end(message);
  }
}

/** @param {Room} room */
async function receive(room) {
  // If others are waiting, the loop below is running already.
  if (waiting.push(room) > 1) return;
  // The rest of a catch-up may be right behind.
  await pause(0);
  const before = shown;
  while (waiting.length) {
    await showMove(waiting[0], me.person, () => waiting.length > 2 || !shown);
    shown = waiting.shift();
  }
  /** @param {(keyof Room)[]} parts */
  const hasChanged = (...parts) =>
    parts.some((part) => JSON.stringify(shown?.[part]) !== JSON.stringify(before?.[part]));
  if (hasChanged("moved", "people", "host", "stakes", "undecided", "evening")) say({ refused: "" });
  // If its seat was moved while it slept, a phone sees only a new version. So it asks who it is.
  if (hasChanged("people", "claims") || !hasChanged("moved")) callIn();
  draw();
}

function draw() {
  if (!shown || waiting.length || trouble.over) return;
  const room = shown;
  /** @type {View} */
  const view = { room, me, away };
  const own = room.people.find((person) => person.id === me.person);
  const who = own ? `You are ${inSentence(own.name)}` : "You are watching";
  // Between games, describe the next game.
  const game = room.update?.next
    ? describeGame(room.update.state, isPractice(room))
    : `Next: ${describeGame(room, isNextPractice(room))}`;
  keepNames([...room.people, ...room.claims].map(({ name }) => name));
  $("#caption").textContent = `${game} · ${who}`;
  drawClaims(view, send);
  drawGame(view, send);
  drawEntry(view);
  drawLobby(view, send);
  drawNextGame(view, send);
  drawEvening(view, send);
  keepFocus();
  keepAwake(Boolean(own && !own.missed && room.update?.next && room.playing.includes(own.id)));
  if (isReturning && isUpToDate) {
    isReturning = false;
    comeBack();
  }
}

/** If what had the focus is gone, it goes to the next action. */
function keepFocus() {
  /** @param {any} part */
  const isUsable = (part) => part?.isConnected && part.offsetParent && !part.disabled;
  if (!focused || isUsable(focused) || $("dialog[open]")) return;
  const next = ["#act", "#start", "#enter"];
  next
    .map((each) => $(each))
    .find(isUsable)
    ?.focus({ preventScroll: true });
}

/** Whoever missed a countdown is back once they touch the page. */
function comeBack() {
  if (shown?.people.some(({ id, missed }) => id === me.person && missed)) send("back");
}

function tick() {
  if (!shown) return;
  const seconds = due && Math.max(0, Math.ceil((due - performance.now()) / 1000));
  drawClock({ room: shown, me, away }, waiting.length ? undefined : seconds);
}

/** @param {string} roomId */
async function enter(roomId) {
  id = roomId;
  $("#new-room").hidden = false;
  $("#choosing form").prepend($("#choice"));
  offerJoining(id, callIn);
  await callIn();
  if (trouble.over) return;
  drawInvitation(id);
  stopFollowing = follow(id, {
    room: receive,
    clock(seconds) {
      due = seconds === null ? undefined : performance.now() + seconds * 1000;
      isUpToDate = true;
      if (!trouble.lost) return;
      say({ lost: "", refused: "" });
      callIn();
    },
    away(ids) {
      away = ids;
      draw();
    },
    lost() {
      due = undefined;
      say({ lost: LOST });
      // A stream's error has no status, and the room may have expired.
      callIn();
    },
    expired: end,
  });
  // A button's own request comes first, or this one would make it out of date.
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("button"))) comeBack();
  });
  setInterval(tick, 200);
  setInterval(callIn, CALL_IN_MS);
  document.addEventListener("visibilitychange", () => {
    due = undefined;
    isReturning = true;
    isUpToDate = false;
    callIn();
  });
}

/** Asks for the variants until the service gives them. The evening does not wait for that. */
async function watchTheService() {
  if (isWatching) return;
  for (isWatching = true; isWatching;) {
    try {
      offerVariants((await ask("v1/variants")).variants);
      isWatching = false;
    } catch (error) {
      say({ service: /** @type {Refusal} */ (error).status === 502 ? SERVICE_DOWN : LOST });
      await pause(2000);
    }
  }
  say({ service: "" });
  draw();
}

prepareChoice();
watchTheService();
document.addEventListener("focusin", () => (focused = document.activeElement));
ignoreComposingEnter();
guardFromTranslation();
ignoreStrayTaps();
if (id) enter(id);
else offerNewRoom(enter);
