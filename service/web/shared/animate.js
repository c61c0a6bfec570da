// Shows events one after another.
import { $, element, pause } from "./dom.js";
import { option } from "./options.js";
import { drawChips, drawRoll, seats } from "./table.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

export const beat = () => (option("fast") ? 70 : 380);

// With reduced motion nothing moves, but each step is still shown for long enough to follow.
function move(target, frames) {
  if (!still.matches) target.animate(frames, { duration: beat(), easing: "ease-in-out" });
}

function middle(place) {
  const table = $("#table").getBoundingClientRect();
  const { x, y, width, height } = $(".pile", place).getBoundingClientRect();
  return `${x + width / 2 - table.x}px ${y + height / 2 - table.y}px`;
}

export async function animate(event, { players }, signal) {
  if (event.type === "rolled") {
    drawRoll(event, players);
    for (const die of $("#dice").children) move(die, { rotate: ["-200deg", "0deg"], scale: [0.3, 1.15, 1] });
    await pause(beat() * 1.5);
  } else if (event.type === "chips_moved") {
    const [from, to] = [event.from_seat, event.to_seat].map((seat) => seats[seat] ?? $("#pot"));
    const chip = element("i", "chip flying");
    if (!still.matches) $("#table").append(chip);
    chip.style.translate = middle(to);
    move(chip, { translate: [middle(from), middle(to)], scale: [1, 1.7, 1] });
    drawChips(from, Number(from.dataset.chips) - event.chips);
    await pause(beat());
    chip.remove();
    signal.throwIfAborted();
    drawChips(to, Number(to.dataset.chips) + event.chips);
  }
  signal.throwIfAborted();
}
