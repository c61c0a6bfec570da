// Draws the lobby, the game and the history.
import { inSentence, list } from "../verify/sentences.js";
import { warningsOn } from "../verify/start.js";
import { $, element, fill, holdTaps, say } from "./page.js";
import { cardOf, describeBet, describeEntry, namesIn, suspicionOf } from "./words.js";

/** @import { Player } from "../verify/player.js" */
/** @import { Sight, View } from "./sight.js" */
/** @import { Card } from "./words.js" */

/** @param {View} view */
export function drawLobby({ waiting, is_waiting, terms, update, seconds, is_service_up }) {
  $("#lobby").hidden = Boolean(update?.next);
  fill("#terms", describeBet(terms, Math.max(2, waiting.length + (is_waiting ? 0 : 1))));
  const seated = `${is_waiting ? "Seated, with you" : "Seated"}: ${list(waiting.map(inSentence))}.`;
  $("#waiting").textContent = waiting.length ? seated : "Nobody is seated yet.";
  $("#sit").hidden = $("#name").disabled = is_waiting;
  $("#stand").hidden = !is_waiting;
  $("#deal").hidden = !is_waiting || waiting.length < 2;
  const then = update?.state.phase === "seeding" ? "calls the game off" : "rolls";
  say(update?.next && is_service_up ? `The house ${then} in ${seconds} s.` : "", "#clock");
}

/** @param {Card} card */
function drawCard({ tone, headline, details, offers = [] }) {
  if (offers.includes("agree") && $("#agree").hidden) holdTaps();
  $("#game").hidden = false;
  $("#game").dataset.tone = tone;
  $("#headline").textContent = headline;
  fill("#details", details);
  for (const offer of /** @type {const} */ (["agree", "decline", "roll"]))
    $(`#${offer}`).hidden = !offers.includes(offer);
}

/** @type {(view: Required<View>, refusal: Error & {code?: string}) => void} */
export function drawRefusal({ update, has_seed }, { message, code }) {
  const isOwnFault = code === "not_stored" || code === "unsupported";
  drawCard({
    tone: isOwnFault ? "unchecked" : "invalid",
    headline: isOwnFault ? "This phone cannot check the game" : "Your phone refuses this game",
    details: [message],
    offers: update.next?.action === "reveal" && !has_seed ? ["decline"] : [],
  });
  fill("#warnings", []);
  fill("#rolls", []);
}

/** @type {(view: Required<View>, sight: Sight) => void} */
export function drawGame(view, sight) {
  const { state } = view.update;
  const names = namesIn(state, sight.seat);
  const rolls = (sight.verdict ?? view.update).events.filter(({ type }) => type === "rolled");
  const lines = rolls.map(({ seat, faces }) => `${names[seat ?? 0]} rolls ${faces?.join(", ")}.`);
  fill("#rolls", lines.reverse());
  fill("#warnings", warningsOn({ start: view.start, end: state }));
  $("#game").dataset.step = state.step;
  drawCard(cardOf(view, sight));
}

/** @type {(history: Awaited<ReturnType<Player["history"]>>, view: View) => void} */
export function drawHistory(
  { won, lost, calledOff, unfinished, games },
  { start, update, refunded },
) {
  const isGoingOn = update?.next && games.some(({ id }) => id === start?.seal?.game_id);
  const neverEnded = unfinished - (isGoingOn ? 1 : 0);
  $("#counts").textContent =
    `Won ${won}, lost ${lost}, called off ${calledOff}, never ended ${neverEnded}.`;
  const items = games.map((game) => {
    const item = element("li", `${describeEntry(game, refunded)} · `);
    item.append(Object.assign(element("a", "check it"), { href: game.link, target: "_blank" }));
    return item;
  });
  $("#history").replaceChildren(...items);
  say(suspicionOf(calledOff + neverEnded, won + lost + calledOff + unfinished), "#suspicion");
}
