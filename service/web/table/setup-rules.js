// The part of the set-up form that offers house rules.
import { $, element } from "../shared/dom.js";
import { HOUSE_RULES } from "../shared/house-rules.js";

/** @param {string} name */
const menuOf = (name) => $(`#house-rules [name=${name}]`);

export const USUAL_RULES = Object.fromEntries(
  HOUSE_RULES.map(({ name, choices }) => [name, Object.keys(choices)[0]]),
);

export function prepareHouseRules() {
  for (const { name, label, choices } of HOUSE_RULES) {
    const [row, menu] = [element("label", "row", `${label} `), element("select")];
    menu.name = name;
    menu.append(...Object.entries(choices).map(([value, words]) => new Option(words, value)));
    row.append(menu);
    $("#house-rules").append(row);
  }
}

/** @param {Api["Variant"]} variant */
export function offerHouseRules(variant) {
  for (const { name, appliesTo } of HOUSE_RULES) {
    menuOf(name).parentElement.hidden = !appliesTo(variant);
  }
}

/** Those that differ from the usual. */
export function readHouseRules() {
  const chosen = HOUSE_RULES.filter(
    ({ name }) => !menuOf(name).parentElement.hidden && menuOf(name).value !== USUAL_RULES[name],
  );
  return Object.fromEntries(chosen.map(({ name }) => [name, menuOf(name).value]));
}
