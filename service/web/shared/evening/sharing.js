// The ways for an evening to leave the browser.
import { $, element } from "../dom.js";
import { offerToCopy, offerToShare } from "../handing-on.js";
import { asCsv, asText } from "./exports.js";

/** @import { Line } from "./lines.js" */

document.body.insertAdjacentHTML(
  "beforeend",
  `<dialog id="sharing" class="card" aria-label="Share the evening">
    <form method="dialog">
      <pre id="evening-text" tabindex="0" translate="no"></pre>
      <button id="send-text" type="button">Send it</button>
      <button id="copy-text" type="button"></button>
      <button>Close</button>
    </form>
  </dialog>`,
);

/** @param {Line[]} lines */
export function shareAsText(lines) {
  const text = ($("#evening-text").textContent = asText(lines));
  offerToShare($("#send-text"), { text });
  $("#copy-text").textContent = "Copy the text";
  offerToCopy($("#copy-text"), $("#evening-text"));
  $("#sharing").showModal();
}

/** @param {Line[]} lines */
export function saveAsCsv(lines) {
  const href = URL.createObjectURL(new Blob([asCsv(lines)], { type: "text/csv" }));
  Object.assign(element("a"), { href, download: "left-center-right-evening.csv" }).click();
}
