// "How to play", for the game that is chosen or on the table.
import { $, element } from "../shared/dom.js";
import { die } from "../shared/table.js";
import { goal, list } from "../shared/words.js";

const MEANINGS = {
  left: "Pass a chip to your left, which is the next player.",
  center: "Put a chip in the pot.",
  right: "Pass a chip to your right.",
  dot: "Keep a chip.",
  wild: "Take a chip from anyone you choose.",
};

/** The numbers on an ordinary die that stand for this face. */
export const valuesOf = (face, { faces }) => faces.flatMap((each, place) => (each === face ? [`${place + 1}`] : []));

export function drawHelp(variant, rules) {
  const lines = [...new Set(variant.faces)].map((face) => {
    const line = element("li", "dice");
    const text = `${MEANINGS[face]} On an ordinary die: ${list(valuesOf(face, variant), "disjunction")}.`;
    line.append(die(face), element("span", "", text));
    return line;
  });
  $("#key").replaceChildren(...lines);
  $("#goal").replaceChildren(element("strong", "", `${variant.name}. `), goal(rules) ?? variant.description);
}
