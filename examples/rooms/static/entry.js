// The form that makes a room, joins one, or asks for a seat from another browser.
import { $ } from "../web/shared/dom.js";
import { offerAtPrice } from "../web/shared/priced.js";
import { describeCost, describeGame, priceOf, readChoice } from "./choice.js";
import { ask } from "./relay.js";

/** @import { Refusal, View } from "./relay.js" */

const LOST = {
  left: "You have left this room. You can join again under the same name.",
  removed: "The host removed you from this room. You can ask to come back.",
};
const LAPSED = "Your request has lapsed, with no answer. You can ask again.";
const MOVED = "Your seat was moved to another browser, so this one only watches.";
const NEW_NAME = "If your old phone has died, sit down under a new name.";
const NAME_TAKEN = `If that is you, say so, and agree in that browser. If not, add an initial. ${NEW_NAME}`;
/** @type {View | undefined} The view that the form's terms are from. */
let shown;
let lastNews = "";

/**
 * Both phones show it, so that whoever agrees knows which browser is asking.
 * @param {string} claim
 */
export const codeOf = (claim) => claim.slice(0, 4).toUpperCase();

let isAsking = false;

/** @type {(message?: string, offersClaim?: boolean) => void} */
function note(message = "", offersClaim = false) {
  $("#entry-note").textContent = message;
  $("#claim").hidden = !offersClaim;
  // On a phone it may lie under the bar of controls.
  if (message) $("#entry-note").scrollIntoView({ block: "center" });
}
$("#name").oninput = () => note(lastNews);

/** @param {() => Promise<void>} request */
async function attempt(request) {
  if (isAsking) return;
  isAsking = true;
  note(lastNews);
  await request().catch((/** @type {Refusal} */ { message, code }) =>
    code === "name_taken" ? note(`${message} ${NAME_TAKEN}`, true) : note(message),
  );
  isAsking = false;
}

/** @param {() => Promise<void>} request */
function onSubmit(request) {
  $("#entry").onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    if ($("#enter").getAttribute("aria-disabled") !== "true") attempt(request);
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
  const request = (action) =>
    ask(`rooms/${id}/${action}`, { name: $("#name").value, version: shown?.room.version }).then(
      callIn,
    );
  $("#entry").hidden = true;
  $("#entry-title").textContent = "Join this room";
  onSubmit(() => request("join"));
  $("#claim").onclick = () => attempt(() => request("claim"));
}

/** @param {View} view Joining counts for the next game, so it has the price on it. */
export function joining({ room, me }) {
  const mustAsk = me.lost === "removed" || (room.update && me.lost !== "left");
  const game = room.update?.next ? " the next game" : "";
  return `${mustAsk ? "Ask to join" : "Join"}${game}${room.stakes ? ` for ${priceOf(room)}` : ""}`;
}

/** @param {View} view */
export function drawEntry(view) {
  const { room, me } = view;
  $("#entry").hidden = Boolean(me.person);
  $("#terms").textContent = `They play ${describeGame(room)}. ${describeCost(room)}`.trim();
  $("#enter").textContent = joining(view);
  offerAtPrice($("#enter"), priceOf(room), () => {});
  const own = room.people.find(({ id }) => id === me.person);
  if (own) $("#name").value = own.name;
  const hasLapsed = shown?.me.claim && !me.claim && !me.person && !me.refused;
  const news = newsFor(view);
  // Only a change is told, so that it does not cover the answer to a tap.
  if (hasLapsed) note(shown && isForASeat(shown) ? `${LAPSED} ${NEW_NAME}` : LAPSED);
  else if (shown?.me.person && !me.person && !me.lost) note(MOVED);
  else if (news !== lastNews) note(news);
  [shown, lastNews] = [view, news];
}

/** @param {View} view */
const isForASeat = ({ room, me }) => room.claims.find(({ id }) => id === me.claim)?.person;

/** @param {View} view */
function newsFor(view) {
  const { me } = view;
  if (me.person) return "";
  if (me.refused) return "That was not agreed to.";
  if (!me.claim) return me.lost ? LOST[me.lost] : "";
  const code = `Your code is ${codeOf(me.claim)}.`;
  return isForASeat(view)
    ? `Agree in your old browser. ${NEW_NAME} ${code}`
    : `You have asked to join. Anyone who is seated can let you in. ${code}`;
}
