// The house rules that the table offers. Its form and its caption both follow from this list.

/**
 * @typedef {object} HouseRule
 * @property {Exclude<keyof Api["Rules"], "variant">} name Its field in `rules`.
 * @property {string} label
 * @property {Record<string, string>} choices The words for each value, with the default first.
 * @property {Record<string, string>} captions For each value that the caption should mention.
 * @property {(variant: Api["Variant"]) => boolean} appliesTo
 */

/** @type {HouseRule[]} */
export const HOUSE_RULES = [
  {
    name: "three_wilds",
    label: "Three wilds",
    choices: { win: "win at once", take_pot: "take the pot" },
    captions: { take_pot: "three wilds take the pot" },
    appliesTo: ({ faces }) => faces.includes("wild"),
  },
  {
    name: "final_roll",
    label: "The last holder",
    choices: { three_dice: "needs three dots", dot_out: "must dot out, or nobody wins" },
    captions: { dot_out: "dotting out" },
    appliesTo: ({ id }) => id === "dots_to_win",
  },
];

/** @type {(variant: Api["Variant"], rules: Api["Rules"]) => string} */
export function nameOfGame(variant, rules) {
  const played = HOUSE_RULES.flatMap(({ name, captions }) => captions[rules[name] ?? ""] ?? []);
  return [variant.name, ...played].join(", ");
}
