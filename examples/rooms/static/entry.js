// The form that makes a room, joins one, or asks for a seat from another browser.
import { $ } from "../web/shared/dom.js";
import { describeCost, describeGame, readChoice } from "./choice.js";
import { ask } from "./relay.js";

/** @import { Refusal, View } from "./relay.js" */

const LOST = {
  left: "You have left this room. You can join again under the same name.",
  removed: "The host removed you from this room. You can ask to come back.",
  moved: "Your seat was moved to another browser, so this one only watches.",
};
/** @type {View | undefined} The view that the form's terms are from. */
let shown;
let lastNews = "";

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
  // On a phone the answer may lie under the bar of controls.
  $("#entry-note").scrollIntoView({ block: "center" });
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
  const request = (action) =>
    ask(`rooms/${id}/${action}`, { name: $("#name").value, version: shown?.room.version }).then(
      callIn,
    );
  $("#entry").hidden = true;
  $("#entry-title").textContent = "Join this room";
  onSubmit(() => request("join"));
  $("#claim").onclick = () => attempt(() => request("claim"));
}

/** @param {View} view */
export const mustAsk = ({ room, me }) =>
  me.lost === "removed" || (Boolean(room.update) && me.lost !== "left");

/** @param {View} view */
export function drawEntry(view) {
  const { room, me } = view;
  $("#entry").hidden = Boolean(me.person);
  $("#terms").textContent = `They play ${describeGame(room)}. ${describeCost(room)}`.trim();
  const joining = room.update?.next ? "Join for the next game" : "Join";
  $("#enter").textContent = mustAsk(view) ? "Ask to join" : joining;
  const own = room.people.find(({ id }) => id === me.person);
  if (own) $("#name").value = own.name;
  const hasLapsed = shown?.me.claim && !me.claim && !me.person && !me.refused;
  const news = newsFor(view);
  // Only a change is told, so that it does not cover the answer to a tap.
  if (hasLapsed)
    $("#entry-note").textContent = "Your request has lapsed, with no answer. You can ask again.";
  else if (news !== lastNews) $("#entry-note").textContent = news;
  [shown, lastNews] = [view, news];
}

/** @param {View} view */
function newsFor({ room, me }) {
  if (me.person) return "";
  if (me.refused) return "That was not agreed to.";
  if (!me.claim) return me.lost ? LOST[me.lost] : "";
  const code = `Your code is ${codeOf(me.claim)}.`;
  return room.claims.find(({ id }) => id === me.claim)?.person
    ? `Agree in your old browser. If that is closed, the host can agree after half a minute or, if the host is away, another player. ${code}`
    : `You have asked to join. Anyone who has played can let you in. ${code}`;
}
