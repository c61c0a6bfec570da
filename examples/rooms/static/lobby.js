// Who is in the room, and what can be done about that and about its game.
import { $, element } from "../web/shared/dom.js";
import { button } from "../web/shared/evening/parts.js";
import { describeDate, describeStakes } from "../web/shared/evening/sentences.js";
import { inSentence } from "../web/shared/names.js";
import { dropQuestion, isAgreed } from "../web/shared/question.js";
import { describeGame, fillChoice, isNextPractice, readChoice } from "./choice.js";
import { isPractice } from "./game.js";

/** @import { Person, Send, View } from "./relay.js" */

let drawn = "";
/** @type {View} */
let latest;

/** @type {(view: View, send: Send) => void} */
export function drawLobby(view, send) {
  const { room, me, away } = view;
  // A question that was opened before a game began does not stand for that game.
  if (latest && room.began !== latest.room.began) {
    dropQuestion();
    $("#choosing").close();
  }
  latest = view;
  const isPlaying = Boolean(room.update?.next);
  const own = room.people.find(({ id }) => id === me.person);
  $("#lobby").hidden = false;
  $("#lobby-title").textContent = `A room for ${describeGame(room, isNextPractice(room))}`;
  $("#practice").hidden = !(room.stakes && isNextPractice(room));
  $("#kept").textContent =
    `If nothing changes, this room and its list are kept until ${describeDate(room.kept_until)}.`;
  $("#computer").hidden = !own || isPlaying;
  $("#change").hidden = !own || isPlaying || me.person !== room.host;
  $("#leave").hidden = !own;
  $("#computer").onclick = () => send("computer");
  $("#change").onclick = () => changeGame(view, send);
  $("#leave").onclick = async () => {
    if (await isAgreed("Leave this room?", aboutLeaving(view, me.person), "Leave"))
      send("leave", { version: room.version });
  };

  // A button that is replaced under a finger loses its tap.
  const wanted = JSON.stringify([room.people, room.host, room.began, isPlaying, me, away]);
  if (wanted === drawn) return;
  drawn = wanted;
  $("#seated").replaceChildren(...room.people.map((person) => lineOf(person, view, send)));
}

/** @type {(view: View, id: string | null) => string} */
function aboutLeaving({ room }, id) {
  const { state, next } = room.update ?? {};
  if (!state || !next || !room.playing.includes(id ?? ""))
    return "Wins and debts stay on the list.";
  if (!state.stakes || isPractice(room)) return "The computer plays on in that seat.";
  return `The computer plays on, and the bet stands. The stakes are ${describeStakes(state)}, and count when the game ends.`;
}

/** @type {(person: Person, view: View, send: Send) => HTMLElement} */
function lineOf({ id, name, computer, gone }, { room, me, away }, send) {
  const notes = [
    id === me.person && "you",
    id === room.host && "host",
    computer && "computer",
    gone && "has left",
    away.includes(id) && "away",
    room.update?.next && !room.playing.includes(id) && "waiting for the next game",
  ].filter(Boolean);
  const [line, who] = [element("li"), inSentence(name)];
  line.append(element("span", "", who + (notes.length ? ` (${notes.join(", ")})` : "")));
  if (!me.person || id === me.person || gone) return line;
  if (id === room.host && away.includes(id)) {
    const takeOver = () => send("host", { person: me.person });
    line.append(button("Be the host", "Be the host", takeOver));
  }
  if (me.person !== room.host) return line;

  const handOn = async () => {
    const note = "They can then change the game and remove people, and you cannot.";
    if (await isAgreed(`Make ${who} the host?`, note, "Make them the host"))
      send("host", { person: id });
  };
  const remove = async () => {
    const { version } = latest.room;
    if (await isAgreed(`Remove ${who}?`, aboutLeaving(latest, id), "Remove"))
      send("remove", { person: id, version });
  };
  if (!computer) line.append(button("Make host", `Make ${name} the host`, handOn));
  line.append(button("Remove", `Remove ${name}`, remove));
  return line;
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
