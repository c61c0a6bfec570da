// Asks before anything that would end a game or remove a player.
import { $, element } from "./dom.js";

const dialog = $("#question");

/** Resolves with the place of the chosen answer, or undefined for Cancel. */
export function ask(title, note, answers) {
  $("#question-title").textContent = title;
  $("#question-note").textContent = note;
  $("#answers").replaceChildren(...answers.map((text, value) => Object.assign(element("button", "", text), { value })));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // The last question's `close` event may arrive late, while this one is open.
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
  });
}

export const isAgreed = async (title, note, yes) => (await ask(title, note, [yes])) === 0;

export const dropQuestion = () => dialog.close("");
