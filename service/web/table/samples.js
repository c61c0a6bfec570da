// The sample names in the set-up form, which are there to be typed over.
import { $ } from "../shared/dom.js";

const SAMPLE = /^(Ana|Ben|Cy|Player \d+)$/;

/** @param {HTMLInputElement} field */
export function selectIfSample(field) {
  let isUntouched = true;
  const select = () => isUntouched && SAMPLE.test(field.value) && field.select();
  field.addEventListener("focus", select);
  // A tap places the caret after the focus has come.
  field.addEventListener("click", select);
  field.addEventListener("input", () => (isUntouched = false));
}

/** @param {{name: string, computer: boolean}[]} players */
export function drawSeatingNotes(players) {
  const [first] = players;
  $("#you").hidden = first.name !== "Ana" || first.computer;
  $("#practice").hidden = $("#practice-stakes").hidden = !players.some(({ computer }) => computer);
}
