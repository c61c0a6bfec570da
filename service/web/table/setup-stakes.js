// The part of the set-up form that says what a chip is worth.
import { readChipValue } from "../shared/chip-value.js";
import { $ } from "../shared/dom.js";
import { describePot } from "../shared/evening/sentences.js";
import { chipsIn, isSamePrice, isTheirPot } from "../shared/evening/tally.js";
import { money } from "../verify/money.js";

const fields = $("#setup").elements;

// Whether anyone has ticked or unticked the pot, as against its being the default.
let isCarryChosen = false;
fields.carry.oninput = () => (isCarryChosen = true);

export const forgetCarryChoice = () => (isCarryChosen = false);

/** By default, only those who left a pot play for it. */
export function offerUnwonPot(pot, players) {
  $("#carry").hidden = !pot;
  $("#carry span").textContent = pot ? `Play for the unwon pot too: ${describePot(pot)}` : "";
  if (!isCarryChosen) fields.carry.checked = Boolean(pot) && isTheirPot(pot, players.map(({ name }) => name));
}

/** The API's `stakes` and `carried_pot`, and a `[field, message]` for each fault. */
export function readStakes(pot, isPractice) {
  const { stakes, fault } = fields.staked.checked ? readChipValue(fields) : {};
  if (fault) return { faults: [[fields.amount, fault]] };

  const carried_pot = (fields.carry.checked && chipsIn(pot)) || undefined;
  // At another price, the same chips would be more or less money than was put in.
  if (carried_pot && !isPractice && !isSamePrice(stakes, pot.stakes)) {
    const was = pot.stakes ? `at ${money(pot.stakes.chip_value, pot.stakes.currency)} a chip` : "for no stakes";
    return { faults: [[fields.carry, `That pot was played ${was}. Keep to that, or untick this.`]] };
  }
  return { stakes, carried_pot, faults: [] };
}
