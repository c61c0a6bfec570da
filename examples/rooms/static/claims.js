// The questions that this phone may answer: who may come in, and who may have a seat.
import { $, all, element } from "../web/shared/dom.js";
import { namesIn } from "../web/shared/evening/lines.js";
import { button } from "../web/shared/evening/parts.js";
import { inSentence, look } from "../web/shared/names.js";
import { codeOf } from "./entry.js";

/** @import { Claim, Send, View } from "./relay.js" */

const SETTLE_MS = 800;
let drawn = "";

/** @type {(view: View, send: Send) => void} */
export function drawClaims(view, send) {
  const claims = view.room.claims.filter(({ id }) => view.me.judges.includes(id));
  const questions = claims.map((claim) => questionOf(claim, view));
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

/** @type {(claim: Claim, view: View) => string} */
function questionOf({ id, person, name }, { room, me }) {
  const [who, code] = [inSentence(name), `shows the code ${codeOf(id)}.`];
  if (person && person === me.person)
    return `Another browser asks for your seat. Say yes only if it is yours, and ${code}`;
  if (person) return `Is ${who} changing browsers? Their new one ${code}`;
  const isOnTheList = room.evening.flatMap(namesIn).map(look).includes(look(name));
  const warning = ` Someone of that name played here earlier, so whoever you let in gets that person’s balance.`;
  return `${who} asks to join.${isOnTheList ? warning : ""} Their phone ${code}`;
}
