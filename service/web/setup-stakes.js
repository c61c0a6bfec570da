// The part of the set-up form that says what a chip is worth.
import { COMMON, POINTS, readAmount, writeAmount } from "./amounts.js";
import { $, element } from "./dom.js";
import { describePot } from "./evening.js";
import { look } from "./setup-players.js";
import { chipsIn } from "./tally.js";
import { CURRENCIES, money } from "./verify/money.js";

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

// Whether anyone has ticked or unticked the pot, as against its being the default.
let isCarryChosen = false;
fields.carry.oninput = () => (isCarryChosen = true);

export function offerUnwonPot(pot) {
  isCarryChosen = false;
  $("#carry").hidden = !pot;
  $("#carry span").textContent = pot ? `Play for the unwon pot too: ${describePot(pot)}` : "";
}

/** By default, only those who left a pot play for it. */
export function suggestCarrying(pot, players) {
  const people = (names) => JSON.stringify(names.map(look).sort());
  if (!isCarryChosen) fields.carry.checked = Boolean(pot) && people(pot.players) === people(players.map(({ name }) => name));
}

/** The API's `stakes` and `carried_pot`, and a `[field, message]` for each fault. */
export function readStakes(pot) {
  const currency = fields.currency.value;
  const { units, fault = "Choose which amount you mean." } = readAmount(fields.amount.value, currency);
  if (fields.staked.checked && !units) return { faults: [[fields.amount, fault]] };

  const stakes = fields.staked.checked ? { chip_value: units, currency } : undefined;
  const carried_pot = (fields.carry.checked && chipsIn(pot)) || undefined;
  // At another price, the same chips would be more or less money than was put in.
  if (carried_pot && (stakes?.chip_value !== pot.stakes?.chip_value || stakes?.currency !== pot.stakes?.currency)) {
    const was = pot.stakes ? `at ${money(pot.stakes.chip_value, pot.stakes.currency)} a chip` : "for no stakes";
    return { faults: [[fields.carry, `That pot was played ${was}. Keep to that, or untick this.`]] };
  }
  return { stakes, carried_pot, faults: [] };
}
