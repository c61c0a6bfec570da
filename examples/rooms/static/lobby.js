// Who is in the room, and what can be done about that and about the next game.
import { $, element } from "../web/shared/dom.js";
import { inSentence } from "../web/shared/names.js";
import { ask, isAgreed } from "../web/shared/question.js";
import { list } from "../web/shared/words.js";
import { describeGame, fillChoice, readChoice } from "./choice.js";
import { codeOf } from "./entry.js";

/** @import { Person, Send, View } from "./relay.js" */

let drawn = "";

/** @type {(label: string, onclick: () => void) => HTMLElement} */
const button = (label, onclick) =>
  Object.assign(element("button", "", label), { type: "button", onclick });

/** @type {(view: View, send: Send) => void} */
export function drawLobby(view, send) {
  const { room, me, away } = view;
  const isPlaying = Boolean(room.update?.next);
  const own = room.people.find(({ id }) => id === me.person);
  $("#lobby").hidden = false;
  $("#lobby-title").textContent = `A room for ${describeGame(room)}`;
  $("#practice").hidden = !(room.stakes && room.people.some(({ computer }) => computer));
  $("#start").hidden = !own || Boolean(room.update);
  $("#again").hidden = $("#computer").hidden = !own || isPlaying;
  $("#change").hidden = !own || isPlaying || me.person !== room.host;
  $("#leave").hidden = !own;
  $("#start").onclick = $("#again").onclick = () => start(view, send);
  $("#computer").onclick = () => send("computer");
  $("#change").onclick = () => changeGame(view, send);
  $("#leave").onclick = async () => {
    if (await isAgreed("Leave this room?", aboutLeaving(view, me.person), "Leave")) send("leave");
  };

  // A button that is replaced under a finger loses its tap.
  const wanted = JSON.stringify([room.people, room.claims, room.began, isPlaying, me, away]);
  if (wanted === drawn) return;
  drawn = wanted;
  $("#seated").replaceChildren(...room.people.map((person) => lineOf(person, view, send)));
  drawClaims(view, send);
}

/** @type {(view: View, id: string | null) => string} */
function aboutLeaving({ room }, id) {
  const isInGame = room.update?.next && room.playing.some((player) => player === id);
  return isInGame
    ? "The computer plays on, and the bet stands."
    : "Wins and debts stay on the list.";
}

/** @type {(person: Person, view: View, send: Send) => HTMLElement} */
function lineOf({ id, name, computer, gone }, view, send) {
  const { room, me, away } = view;
  const notes = [
    id === me.person && "you",
    id === room.host && "host",
    computer && "computer",
    gone && "has left",
    away.includes(id) && "away",
    room.update?.next && !room.playing.includes(id) && "waiting for the next game",
  ].filter(Boolean);
  const line = element("li");
  line.append(
    element("span", "", inSentence(name) + (notes.length ? ` (${notes.join(", ")})` : "")),
  );
  if (me.person && me.person === room.host && id !== me.person && !gone) {
    const remove = button("Remove", async () => {
      const title = `Remove ${inSentence(name)}?`;
      if (await isAgreed(title, aboutLeaving(view, id), "Remove")) send("remove", { person: id });
    });
    remove.setAttribute("aria-label", `Remove ${name}`);
    line.append(remove);
  }
  return line;
}

/** @type {(view: View, send: Send) => void} */
function drawClaims({ room, me }, send) {
  const claims = room.claims.filter(({ id }) => me.judges.includes(id));
  const cards = claims.map(({ id, person }) => {
    const name = inSentence(room.people.find((each) => each.id === person)?.name ?? "");
    const card = element("div", "card row");
    card.append(
      element("p", "", `Is ${name} changing browsers? Their new one shows the code ${codeOf(id)}.`),
      button("Yes, give them the seat", () => send("answer", { claim: id, agree: true })),
      button("No", () => send("answer", { claim: id, agree: false })),
    );
    return card;
  });
  $("#claims").replaceChildren(...cards);
}

/** @type {(view: View, send: Send) => Promise<void>} */
async function start({ room, me, away }, send) {
  const absent = room.people.filter(({ id }) => away.includes(id) && id !== me.person);
  // The version that was asked about, which the question may outlast.
  const { version } = room;
  if (!absent.length) return send("start", { version });
  const names = list(absent.map(({ name }) => inSentence(name)));
  const title = `${names} ${absent.length > 1 ? "are" : "is"} away`;
  const note =
    "If they are dealt in, the computer plays for them and their bet stands. If not, they leave the room, and can join again.";
  const answer = await ask(title, note, ["Play without them", "Deal them in"]);
  if (answer === undefined) return;
  return send("start", { version, without: answer === 0 ? absent.map(({ id }) => id) : [] });
}

/** @type {(view: View, send: Send) => void} */
function changeGame({ room }, send) {
  fillChoice(room);
  $("#choosing").showModal();
  $("#choosing form").onsubmit = (/** @type {SubmitEvent} */ event) => {
    if (event.submitter?.id !== "choose") return;
    const choice = readChoice();
    if (choice) send("game", choice);
    else event.preventDefault();
  };
}
