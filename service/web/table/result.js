// A finished game's money, and the way on from it.
import { $, element } from "../shared/dom.js";
import { asShown, isPotGone, resultOf } from "./saved-evening.js";
import { inSentence } from "../shared/names.js";
import { ledger } from "../verify/ledger.js";
import { money } from "../verify/money.js";

/** @import { Save } from "./saved-evening.js" */

/** @type {Api["Update"] | undefined} */
let shown;

/**
 * @param {Save} save
 * @param {Api["Update"]} [update] Without it, the same result is drawn for a changed evening.
 */
export function drawResult(save, update = shown) {
  shown = update;
  if (!update) return;
  const { note, counted = { ...update, payouts: [] } } = resultOf(save, update);
  const { payouts = [], state, next } = counted;
  /** @type {(units: number, sign?: string) => string} */
  const amount = (units, sign) => money(units, state.stakes?.currency, sign);
  const names = asShown(save, state).players.map(({ name }) => inSentence(name));
  const potLabel = isPotGone(save) ? "The unwon pot, since given back" : undefined;
  const rows = ledger(counted, state, names, amount, potLabel).map(({ label, net, detail }) => {
    const [row, heading] = [
      element("tr", detail && net > 0 ? "gain" : ""),
      element("th", "", label),
    ];
    heading.append(element("small", "", detail));
    row.append(heading, element("td", "", amount(net, "exceptZero")));
    return row;
  });
  $("#again").hidden = Boolean(next);
  $("#result").hidden = !update.payouts;
  $("#payouts").hidden = !payouts.length;
  $("#result-note").textContent = note;
  $("#payouts tbody").replaceChildren(...(payouts.length ? rows : []));
}
