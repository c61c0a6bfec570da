// The bars of controls and of messages, for any page that uses `game.css`.
import { $ } from "./dom.js";

/** On a phone the controls are pinned over the page, which must scroll clear of them. */
export function measureControls() {
  const { offsetHeight } = $("#controls");
  // With very large text they would leave no room for the table.
  $("#game").classList.toggle("unpinned", offsetHeight > innerHeight / 2);
  // Beside the table they cover only the other panels, so they may be taller.
  $("#game").classList.toggle("unstuck", offsetHeight > innerHeight * 0.8);
  document.documentElement.style.setProperty("--controls", `${offsetHeight}px`);
}
new ResizeObserver(() => requestAnimationFrame(measureControls)).observe($("#controls"));

// Messages are pinned at the top, and nothing may be scrolled or pinned under them.
new ResizeObserver(([{ contentRect }]) =>
  document.documentElement.style.setProperty("--messages", `${contentRect.height}px`),
).observe($("#messages"));

// A key that is held down would press the next player's button too.
document.addEventListener("keydown", (press) => {
  const isOnButton = press.target instanceof HTMLButtonElement;
  if (press.repeat && press.key === "Enter" && isOnButton) press.preventDefault();
});
