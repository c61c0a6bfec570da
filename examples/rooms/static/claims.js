// The questions that this phone may answer: who may come in, and who may have a seat.
import { $, all, element } from "../web/shared/dom.js";
import { button } from "../web/shared/evening/parts.js";
import { inSentence } from "../web/shared/names.js";
import { codeOf } from "./entry.js";

/** @import { Claim, Me, Send, View } from "./relay.js" */

const SETTLE_MS = 800;
let drawn = "";

/** @type {(view: View, send: Send) => void} */
export function drawClaims(view, send) {
  const claims = view.room.claims.filter(({ id }) => view.me.judges.includes(id));
  const questions = claims.map((claim) => questionOf(claim, view.me));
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
  // Or a stranger could change what they ask for just as a finger comes down on "yes".
  for (const answer of all("#claims button")) {
    answer.disabled = true;
    setTimeout(() => (answer.disabled = false), SETTLE_MS);
  }
}

/** @type {(claim: Claim, me: Me) => string} */
function questionOf({ id, person, name }, { names }) {
  const [who, code] = [inSentence(name), `shows the code ${codeOf(id)}.`];
  if (!person) return `${who} asks to join. Their phone ${code}`;
  if (names.includes(name))
    return `Another browser asks for your seat. Say yes only if it is yours, and ${code}`;
  return `Is ${who} changing browsers? If all of you say yes, whoever asks can bet and settle up as ${who}. Their browser ${code}`;
}
