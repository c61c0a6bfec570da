// The fields that choose a room's game and its stakes. The room's maker sees them, and then its host.
import { writeAmount } from "../web/shared/amounts.js";
import { drawReading, offerCurrencies, readChipValue } from "../web/shared/chip-value.js";
import { $ } from "../web/shared/dom.js";
import { nameOfGame } from "../web/shared/house-rules.js";
import { money } from "../web/verify/money.js";

/** @import { Room } from "./relay.js" */

const CHIPS_EACH = 3;
const fields = $("#choice").elements;
/** @type {Api["Variant"][]} */
let variants = [];

/** @param {Api["Variant"][]} offered */
export function offerVariants(offered) {
  if (!variants.length)
    fields.variant.append(...offered.map(({ name, id }) => new Option(name, id)));
  variants = offered;
}

export function prepareChoice() {
  offerCurrencies(fields);
  fields.currency.value = "USD";
  $("#choice").oninput = draw;
  draw();
}

function draw() {
  $("#stakes").hidden = !fields.staked.checked;
  drawReading(fields, draw);
}

/** @param {Room} room */
export function fillChoice({ rules, stakes }) {
  fields.variant.value = rules.variant;
  fields.staked.checked = Boolean(stakes);
  if (stakes) {
    fields.currency.value = stakes.currency;
    fields.amount.value = writeAmount(stakes.chip_value, stakes.currency);
  }
  draw();
}

/** The relay's `rules` and `stakes`, or else nothing, with the fault shown. */
export function readChoice() {
  const { stakes, fault } = fields.staked.checked ? readChipValue(fields) : {};
  if (!fault) return { rules: { variant: fields.variant.value }, stakes };
  $("#reading").textContent = fault;
  fields.amount.focus();
  return undefined;
}

/** @type {(game: {rules: Api["Rules"], stakes?: Api["Stakes"]}, isPractice?: boolean) => string} */
export function describeGame({ rules, stakes }, isPractice) {
  const variant = variants.find(({ id }) => id === rules.variant);
  const name = variant ? nameOfGame(variant, rules) : rules.variant;
  if (!stakes) return name;
  if (isPractice) return `${name}, as practice`;
  return `${name} at ${money(stakes.chip_value, stakes.currency)} a chip`;
}

/** @param {Room} room */
export const isNextPractice = ({ people }) =>
  people.some(({ computer, gone }) => computer && !gone);

/** @param {Room} room It is empty without stakes. */
export const priceOf = ({ stakes }) =>
  stakes ? money(CHIPS_EACH * stakes.chip_value, stakes.currency) : "";

/** @param {Room} room */
export function describeCost(room) {
  if (!room.stakes) return "";
  return isNextPractice(room)
    ? `While a computer plays it is practice. Without one, each game costs ${priceOf(room)}.`
    : `Each game costs ${priceOf(room)}.`;
}
