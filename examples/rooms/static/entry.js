// The form that makes a room, joins one, or asks for a seat from another browser.
import { $ } from "../web/shared/dom.js";
import { money } from "../web/verify/money.js";
import { describeGame, readChoice } from "./choice.js";
import { ask } from "./relay.js";

/** @import { Refusal, View } from "./relay.js" */

const CHIPS_EACH = 3;
/** @type {View["me"] | undefined} */
let before;

/**
 * Both phones show it, so that whoever agrees knows which browser is asking.
 * @param {string} claim
 */
export const codeOf = (claim) => claim.slice(0, 4).toUpperCase();

/** @param {() => Promise<void>} request */
async function attempt(request) {
  $("#enter").disabled = true;
  $("#entry-note").textContent = "";
  $("#claim").hidden = true;
  await request().catch((/** @type {Refusal} */ { message, code }) => {
    $("#entry-note").textContent = message;
    $("#claim").hidden = code !== "name_taken";
  });
  $("#enter").disabled = false;
}

/** @param {() => Promise<void>} request */
function onSubmit(request) {
  $("#entry").onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    attempt(request);
  };
}

/** @param {(id: string) => Promise<void>} enter */
export function offerNewRoom(enter) {
  $("#entry").hidden = false;
  onSubmit(async () => {
    const choice = readChoice();
    if (choice) await enter((await ask("rooms", { name: $("#name").value, ...choice })).id);
  });
}

/** @type {(id: string, callIn: () => Promise<void>) => void} */
export function offerJoining(id, callIn) {
  /** @param {string} action */
  const request = (action) => ask(`rooms/${id}/${action}`, { name: $("#name").value }).then(callIn);
  $("#entry").hidden = true;
  $("#entry-title").textContent = "Join this room";
  onSubmit(() => request("join"));
  $("#claim").onclick = () => attempt(() => request("claim"));
}

/** @param {View} view */
export function drawEntry({ room, me }) {
  const { stakes, update, people } = room;
  const cost = stakes
    ? ` Each game costs ${money(CHIPS_EACH * stakes.chip_value, stakes.currency)}.`
    : "";
  $("#entry").hidden = Boolean(me.person);
  $("#terms").textContent = `They play ${describeGame(room)}.${cost}`;
  $("#enter").textContent = update?.next ? "Join for the next game" : "Join";
  const own = people.find(({ id }) => id === me.person);
  if (own) $("#name").value = own.name;
  const news = newsFor(me);
  if (news !== undefined) $("#entry-note").textContent = news;
  before = me;
}

/** @param {View["me"]} me */
function newsFor({ person, claim }) {
  if (person) return "";
  if (claim)
    return `Ask the host to agree on their phone or, if you are the host, a friend. Your code is ${codeOf(claim)}.`;
  if (before?.claim) return "That was not agreed to.";
  return before?.person ? "You no longer have a seat in this browser." : undefined;
}
