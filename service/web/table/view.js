// Draws everything that follows from an Update, and keeps what matters in sight.
import { keepFocus, offerAct } from "./controls.js";
import { $, element } from "../shared/dom.js";
import { morePotIn } from "./saved-evening.js";
import { saved } from "./saves.js";
import { showTheEvening } from "../shared/sight.js";
import { drawState } from "../shared/table.js";
import { caption, hint, prompt } from "../shared/words.js";

/** `news` is what has just happened, and `why` explains a die that did nothing. */
export function draw(update, variant, byComputer, { news = [], why = "", scores }) {
  const { state, next } = update;
  const due = prompt(update, byComputer);
  drawState({ ...state, opening: scores ?? state.opening });
  Object.assign($("#game").dataset, { phase: state.phase, step: state.step });
  drawCaption(state, variant);
  $("#prompt").textContent = due;
  $("#hint").textContent = `${why} ${hint(update)}`.trim();
  $("#announcer").textContent = [...news.filter((line) => line !== due), due].join(" ");
  $("#leave").disabled = $("#void").disabled = !next;
  // The main button never starts anything new, so that tapping on cannot wipe the result.
  if (!next) offerAct("See the tally", showTheEvening);
  else if (byComputer) offerAct("The computer is playing");
  else if (next.action === "roll") offerAct("Roll");
  keepFocus();
}

export const drawCaption = (state, variant) => ($("#caption").textContent = caption(state, variant, morePotIn(saved())));

export function drawLog(lines) {
  $("#log").replaceChildren();
  lines.forEach(addToLog);
}

export function addToLog(line) {
  if (line) $("#log").prepend(element("li", "", line));
}
