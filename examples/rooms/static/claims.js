// The questions that this phone may answer: who may come in, and who may have a seat.
import { $, all, element } from "../web/shared/dom.js";
import { button } from "../web/shared/evening/parts.js";
import { inSentence } from "../web/shared/names.js";
import { codeOf } from "./entry.js";

/** @import { Claim, Send, View } from "./relay.js" */

const SETTLE_MS = 800;
let drawn = "";

/** @type {(view: View, send: Send) => void} */
export function drawClaims(view, send) {
  const claims = view.room.claims.filter(({ id }) => view.me.judges.includes(id));
  const questions = claims.map(questionOf);
  // A button that is replaced under a finger loses its tap.
  if (JSON.stringify(questions) === drawn) return;
  drawn = JSON.stringify(questions);
  const cards = claims.map(({ id, person }, place) => {
    const yes = person ? "Yes, give them the seat" : "Let them in";
    const card = element("div", "card row");
    card.append(
      element("p", "", questions[place]),
      button(yes, yes, () => send("answer", { claim: id, agree: true })),
      button("No", "No", () => send("answer", { claim: id, agree: false })),
    );
    return card;
  });
  $("#claims").replaceChildren(...cards);
  // The buttons are off for a moment, so that a tap cannot land on a request that has just changed.
  for (const answer of all("#claims button")) {
    answer.disabled = true;
    setTimeout(() => (answer.disabled = false), SETTLE_MS);
  }
}

/** @param {Claim} claim */
function questionOf({ id, person, name }) {
  const [who, code] = [inSentence(name), `shows the code ${codeOf(id)}.`];
  return person
    ? `Another browser asks for your seat, as ${who}. You cannot take it back. Say yes only if that browser is yours, and ${code}`
    : `${who} asks to join. Their phone ${code}`;
}
