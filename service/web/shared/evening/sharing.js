// The ways for an evening to leave the browser.
import { $, element } from "../dom.js";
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
  $("#send-text").hidden = !navigator.share;
  // Closing the sheet without sharing counts as a failure.
  $("#send-text").onclick = () => navigator.share({ text }).catch(() => {});
  $("#copy-text").textContent = "Copy the text";
  $("#copy-text").onclick = () => {
    // A page on plain http, as on a home network, has no `navigator.clipboard`.
    getSelection()?.selectAllChildren($("#evening-text"));
    $("#copy-text").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  };
  $("#sharing").showModal();
}

/** @param {Line[]} lines */
export function saveAsCsv(lines) {
  const href = URL.createObjectURL(new Blob([asCsv(lines)], { type: "text/csv" }));
  Object.assign(element("a"), { href, download: "left-center-right-evening.csv" }).click();
}
