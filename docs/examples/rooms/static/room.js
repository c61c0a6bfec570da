// Making or joining a room, and showing each of its versions in turn.
import { $, element, pause } from "../web/dom.js";
import { ignoreStrayTaps } from "../web/taps.js";
import { offerMove, showMove } from "./game.js";
import { ask, follow } from "./relay.js";

/** @import { Room } from "./relay.js" */

const LOST = "The connection is lost. Trying again…";
// Mail and chat may add to the end of a link.
let id = /^[\w-]*/.exec(new URLSearchParams(location.search).get("room") ?? "")?.[0] ?? "";
/** @type {number | null} */
let ownSeat = null;
/** @type {Room | undefined} The version on the screen, once it has been animated. */
let shown;
/** @type {Room[]} */
const waiting = [];
/** @type {number | undefined} When the relay will move, by this phone's own clock. */
let due;

/** @param {string} reason */
function say(reason) {
  $("#failure").hidden = !reason;
  $("#failure-reason").textContent = reason;
}

/**
 * For what the page cannot start without.
 * @param {string} path
 */
async function insist(path) {
  for (;;) {
    try {
      return await ask(path);
    } catch (error) {
      const { message, cause } = /** @type {Error} */ (error);
      say(cause === 404 ? message : LOST);
      if (cause === 404) throw error;
      await pause(1000);
    }
  }
}

/**
 * Each request names the version that it was made on, so that it counts once at most.
 * @param {string} action
 * @param {object} fields
 */
async function send(action, fields = {}) {
  const room = shown;
  say("");
  await ask(`rooms/${id}/${action}`, { version: room?.version, ...fields }).catch((error) => {
    // Another tap or tab got there first.
    if (shown !== room || waiting.length) return;
    say(error.message);
    draw();
  });
}

/** @param {Room} room */
async function receive(room) {
  // If others are waiting, the loop below is running already.
  if (waiting.push(room) > 1) return;
  // The rest of a catch-up may be right behind.
  await pause(0);
  while (waiting.length) {
    const [first] = waiting;
    $("#game").hidden = !first.update;
    if (first.update) await showMove(first, first.update, () => waiting.length > 2 || !shown);
    shown = waiting.shift();
  }
  say("");
  draw();
}

function draw() {
  if (!shown) return;
  const { seats, rules, update } = shown;
  const game = variants.find((variant) => variant.id === rules.variant)?.name;
  const isPlaying = Boolean(update?.next);
  $("#caption").textContent =
    `${game} · ${ownSeat === null ? "You are watching" : `You are ${seats[ownSeat]?.name}`}`;
  if (update) offerMove(update, ownSeat, (fields) => send("move", fields));
  $("#entry").hidden = isPlaying || ownSeat !== null;
  $("#lobby").hidden = isPlaying;
  $("#lobby-title").textContent = `A room for ${game}`;
  const lines = seats.map(
    ({ name, computer }, seat) =>
      name + (computer ? " (computer)" : seat === ownSeat ? " (you)" : ""),
  );
  $("#seated").replaceChildren(...lines.map((line) => element("li", "", line)));
  $("#starting").hidden = ownSeat === null;
  $("#start").textContent = update ? "Play again" : "Start the game";
  if (update && !isPlaying)
    $(ownSeat === null ? "#entry" : "#starting").scrollIntoView({ block: "center" });
  else if (update?.next?.seat === ownSeat) scrollTo(0, 0);
}

function drawClock() {
  const seat = shown?.update?.next?.seat;
  const player = seat === undefined || waiting.length ? undefined : shown?.seats[seat];
  const seconds = Math.max(0, Math.ceil(((due ?? 0) - performance.now()) / 1000));
  const whom = seat === ownSeat ? "you" : player?.name;
  $("#clock").textContent =
    due && player && !player.computer ? `The computer plays for ${whom} in ${seconds} s` : "";
}

async function enterRoom() {
  $("#new-room").hidden = false;
  ({ seat: ownSeat } = await insist(`rooms/${id}/seat`));
  const link = new URL(`?room=${id}`, location.href).href;
  history.replaceState(null, "", link);
  Object.assign($("#link"), { href: link, textContent: link });
  $("#qr").src = `rooms/${id}/qr.svg`;
  $("#only-here").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  $("#choice").hidden = true;
  $("#entry-title").textContent = "Join this room";
  $("#enter").textContent = "Join";
  follow(id, {
    room: receive,
    clock(seconds) {
      due = seconds === null ? undefined : performance.now() + seconds * 1000;
      if ($("#failure-reason").textContent === LOST) say("");
    },
    lost() {
      due = undefined;
      // A stream's error has no status, and the room may have expired.
      ask(`rooms/${id}/seat`).catch(({ message, cause }) => say(cause === 404 ? message : LOST));
    },
  });
  setInterval(drawClock, 200);
}

/** @param {SubmitEvent} event */
async function sitDown(event) {
  event.preventDefault();
  const name = $("#name").value;
  $("#enter").disabled = true;
  try {
    if (id) ({ seat: ownSeat } = await ask(`rooms/${id}/join`, { name }));
    else {
      ({ id } = await ask("rooms", { name, rules: { variant: $("#variant").value } }));
      await enterRoom();
    }
    say("");
    draw();
  } catch (error) {
    say(/** @type {Error} */ (error).message);
  }
  $("#enter").disabled = false;
}

/** @type {Api["VariantList"]} */
const { variants } = await insist("v1/variants");
say("");
ignoreStrayTaps();
$("#variant").append(...variants.map((variant) => new Option(variant.name, variant.id)));
$("#entry").onsubmit = sitDown;
$("#start").onclick = () => send("start");
$("#computer").onclick = () => send("computer");
// If the room is gone, `insist` has said so.
if (id) enterRoom().catch(console.warn);
else $("#entry").hidden = false;
