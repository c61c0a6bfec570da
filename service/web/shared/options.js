// "Real dice" and "Play fast", which outlast a reload. One option may have several checkboxes.
import { all } from "./dom.js";
import { read, watch, write } from "./storage.js";

export const option = (name) => Boolean(read("options")?.[name]);

const boxes = all("[data-option]");

function draw() {
  for (const box of boxes) box.checked = option(box.dataset.option);
}

for (const box of boxes) {
  box.addEventListener("change", () => {
    write("options", { ...read("options"), [box.dataset.option]: box.checked });
    draw();
  });
}
watch(draw);
draw();
