// The part of the set-up form that says what a chip is worth.
import { POINTS, readAmount, writeAmount } from "./amounts.js";
import { $, element } from "./dom.js";
import { CURRENCIES, money } from "./verify/money.js";
import { counted } from "./words.js";

const COMMON = ["USD", "EUR", "GBP", "CAD", "AUD", "JPY"];
const fields = $("#setup").elements;

export function prepareStakes() {
  const names = new Intl.DisplayNames("en", { type: "currency" });
  const choice = (code) => new Option(`${code}: ${names.of(code)}`, code);
  const others = Object.assign(element("optgroup"), { label: "Other currencies" });
  others.append(...[...CURRENCIES].filter((code) => !COMMON.includes(code)).map(choice));
  fields.currency.append(new Option("Points", POINTS), ...COMMON.map(choice), others);
}

/** Show how the amount was read, or ask what was meant. */
export function drawReading(changed) {
  const currency = fields.currency.value;
  const { units, choices = [] } = readAmount(fields.amount.value, currency);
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

/** The chips that the `last` state leaves for the next game. */
const unwon = (last) => (last?.no_winner === "pot_carried" ? last.pot : (!last?.result && last?.carried_pot) || 0);

export function offerUnwonPot(last) {
  const chips = unwon(last);
  const worth = last?.stakes ? `, worth ${money(chips * last.stakes.chip_value, last.stakes.currency)}` : "";
  $("#carry").hidden = !chips;
  $("#carry span").textContent = `Play for the unwon pot too: ${counted(chips, "chip")}${worth}`;
  fields.carry.checked = true;
}

/** The API's `stakes` and `carried_pot`, and a `[field, message]` for each fault. */
export function readStakes(last) {
  const currency = fields.currency.value;
  const { units, fault = "Choose which amount you mean." } = readAmount(fields.amount.value, currency);
  if (fields.staked.checked && !units) return { faults: [[fields.amount, fault]] };

  const stakes = fields.staked.checked ? { chip_value: units, currency } : undefined;
  const carried_pot = (fields.carry.checked && unwon(last)) || undefined;
  // At another price, the same chips would be more or less money than was put in.
  if (carried_pot && (stakes?.chip_value !== last.stakes?.chip_value || stakes?.currency !== last.stakes?.currency)) {
    const was = last.stakes ? `at ${money(last.stakes.chip_value, last.stakes.currency)} a chip` : "for no stakes";
    return { faults: [[fields.carry, `That pot was played ${was}. Keep to that, or untick this.`]] };
  }
  return { stakes, carried_pot, faults: [] };
}
