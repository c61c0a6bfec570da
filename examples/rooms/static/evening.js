// A room's evening, on the card that the table uses too.
import { $ } from "../web/shared/dom.js";
import { drawCard } from "../web/shared/evening/card.js";
import { isPractice } from "./game.js";
import { newsOf } from "./news.js";

/** @import { Actions } from "../web/shared/evening/parts.js" */
/** @import { Send, View } from "./relay.js" */

/** @type {View["room"]["evening"] | undefined} */
let announced;

/** @type {(view: View, send: Send) => void} */
export function drawEvening({ room, me }, send) {
  const [lines, { state, next }] = [[...room.evening], room.update ?? {}];
  // The relay lists a game once it ends. The card needs it from its start, to hold payments back.
  const start = (next && room.lines_before_game) ?? lines.length;
  const marks = { isPractice: isPractice(room), startedAt: Date.now() };
  if (state && next) lines.splice(start, 0, { kind: "game", state, ...marks });
  /** @type {Actions} */
  const actions = {
    pay: (payment) => send("pay", { ...payment, lines: room.evening.length }),
    strike: (place, struck) => send("strike", { line: place > start ? place - 1 : place, struck }),
    onlyFor: me.names,
    isRemoved: me.lost === "removed",
  };
  $("#evening").hidden = !lines.length;
  drawCard(lines, actions, "It goes back to those who paid it.");
  const news = newsOf(announced ?? room.evening, room.evening, lines, me.names);
  if (news) $("#evening-announcer").textContent = news;
  announced = room.evening;
}
