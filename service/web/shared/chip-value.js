// The fields `currency` and `amount` of a form, which say what a chip is worth.
import { COMMON, POINTS, readAmount, writeAmount } from "./amounts.js";
import { $, element } from "./dom.js";
import { CURRENCIES, money } from "../verify/money.js";

/** @typedef {{currency: HTMLSelectElement, amount: HTMLInputElement}} Fields */
/** @typedef {{units?: number, choices?: number[], fault?: string}} Reading */

/** @type {(fields: Fields) => Reading} */
const reading = ({ amount, currency }) => readAmount(amount.value, currency.value);

/** @param {Fields} fields */
export function offerCurrencies({ currency }) {
  const names = new Intl.DisplayNames("en", { type: "currency" });
  /** @param {string} code */
  const choice = (code) => new Option(`${code}: ${names.of(code)}`, code);
  const others = Object.assign(element("optgroup"), { label: "Other currencies" });
  others.append(...[...CURRENCIES].filter((code) => !COMMON.includes(code)).map(choice));
  currency.append(new Option("Points", POINTS), ...COMMON.map(choice), others);
}

/**
 * Show how the amount was read, in `#reading`, or ask what was meant, in `#readings`.
 * @type {(fields: Fields, changed: () => void) => void}
 */
export function drawReading(fields, changed) {
  const currency = fields.currency.value;
  const { units, choices = [] } = reading(fields);
  const question = choices.length ? "Which do you mean?" : "";
  $("#reading").textContent = units ? `Each chip is ${money(units, currency)}.` : question;
  const buttons = choices.map((meant) => {
    const button = Object.assign(element("button", "", money(meant, currency)), { type: "button" });
    button.onclick = () => {
      fields.amount.value = writeAmount(meant, currency);
      fields.amount.focus();
      changed();
    };
    return button;
  });
  $("#readings").replaceChildren(...buttons);
}

/** @type {(fields: Fields) => {stakes?: Api["Stakes"], fault?: string}} */
export function readChipValue(fields) {
  const { units, fault = "Choose which amount you mean." } = reading(fields);
  return units ? { stakes: { chip_value: units, currency: fields.currency.value } } : { fault };
}
