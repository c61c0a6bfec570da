// Keeps what matters on the screen, unless the player has gone to read something else.
import { measureControls } from "./bar.js";
import { $, all } from "./dom.js";
import { seats } from "./table.js";

/** @param {Element} part */
function heightInSight(part) {
  const { top, bottom } = part.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}

function isReading() {
  const isTableInSight =
    heightInSight($("#table")) > Math.min($("#table").offsetHeight, innerHeight) / 2;
  return !isTableInSight || all("details[open]").some((fold) => heightInSight(fold) > 0);
}

/**
 * Whoever's turn it is and whom they may take from, or the result.
 * @param {Api["Update"]} update
 */
export function followTheGame({ next }) {
  measureControls();
  const result = $("#result:not([hidden])") ?? $("#dice");
  const parts = next
    ? [next.seat ?? 0, ...(next.seats ?? [])].map((seat) => seats[seat])
    : [result];
  if (!isReading()) for (const part of parts) part.scrollIntoView({ block: "nearest" });
}

/** Whoever moves wants to see it, wherever they were on the page. */
export function showTheDice() {
  measureControls();
  if (isReading()) $("#table").scrollIntoView({ block: "nearest" });
  $("#dice").scrollIntoView({ block: "nearest" });
}

export function showTheEvening() {
  measureControls();
  $("#evening").scrollIntoView({ block: "start" });
}
