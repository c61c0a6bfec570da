// Says that the browser is not keeping the game, for as long as that lasts.
import { $ } from "../shared/dom.js";
import { saveTheRest, watch } from "../shared/storage.js";

addEventListener("saving", (event) => {
  $("#unsaved").hidden = !(/** @type {CustomEvent} */ (event).detail.hasFailed);
});
$("#save-again").onclick = saveTheRest;
// Merge with another tab's save first, so that the table then draws the merged game.
watch(saveTheRest);
