// The form for any payment: who, to whom, and how much.
import { money } from "../../verify/money.js";
import { readAmount, writeAmount } from "../amounts.js";
import { $ } from "../dom.js";
import { inSentence } from "../names.js";
import { list } from "../words.js";
import { peopleIn, uncountedGame } from "./lines.js";
import { isTheirs, mayRecord } from "./parts.js";
import { describePayment } from "./sentences.js";
import { settlingOf, wouldRearrange } from "./settling.js";
import { currenciesOf, tallyOf } from "./tally.js";

/** @import { Line, Payment } from "./lines.js" */
/** @import { Actions } from "./parts.js" */

const REARRANGES = " Other lines of the list will then change.";

document.body.insertAdjacentHTML(
  "beforeend",
  `<dialog id="typed-payment" class="card" aria-labelledby="typed-title">
    <h2 id="typed-title">Record a payment</h2>
    <form method="dialog">
      <label class="row">Who paid <select name="payer" translate="no"></select></label>
      <label class="row">To whom <select name="payee" translate="no"></select></label>
      <label class="row">In <select name="unit" translate="no"></select></label>
      <label class="row">How much <input name="sum" inputmode="decimal" autocomplete="off"></label>
      <p id="typed-reading" aria-live="polite"></p>
      <button id="record-typed" class="primary">Record it</button>
      <button id="cancel-typed" type="button">Cancel</button>
    </form>
  </dialog>`,
);
const [dialog, form] = [$("#typed-payment"), $("#typed-payment form")];
const { payer, payee, unit, sum } = form.elements;
$("#cancel-typed").onclick = () => dialog.close();

/** @type {(lines: Line[], actions: Actions) => void} */
export function askForPayment(lines, actions) {
  // Someone who leaves in mid-game may pay their stake as they go.
  const [people, inPlay] = [peopleIn(lines), uncountedGame(lines)?.stakes?.currency];
  const currencies = new Set([...currenciesOf(tallyOf(lines)), inPlay ?? []].flat());
  const debts = settlingOf(lines).filter((debt) => mayRecord(actions, debt));
  const likely = debts.find(({ from }) => isTheirs(actions, from)) ?? debts[0];
  // In a room, someone may be paid under a name that has not played yet.
  const names = [...new Set([...people, ...(actions.onlyFor ?? [])])];
  fill(payee, names, likely?.to ?? (actions.onlyFor ?? names).at(-1));
  fill(payer, names, likely?.from ?? names.find((name) => name !== payee.value));
  fill(unit, [...currencies], likely?.currency);
  unit.parentElement.hidden = currencies.size < 2;
  sum.value = $("#typed-reading").textContent = "";

  const show = () => {
    const { payment, fault } = read(actions);
    const warning = payment && wouldRearrange(lines, payment) ? REARRANGES : "";
    $("#typed-reading").textContent = payment
      ? `${describePayment(payment, "paid")}.${warning}`
      : fault;
    return payment;
  };
  form.oninput = (/** @type {Event} */ { target }) => {
    const owed = target === payer && debts.find(({ from }) => from === payer.value);
    if (owed) [payee.value, unit.value] = [owed.to, owed.currency];
    show();
  };
  form.onsubmit = (/** @type {SubmitEvent} */ event) => {
    const payment = show();
    if (payment) actions.pay?.(payment);
    else event.preventDefault();
  };
  dialog.showModal();
}

/** @type {(select: HTMLSelectElement, values: string[], chosen?: string) => void} */
const fill = (select, values, chosen) =>
  select.replaceChildren(
    ...values.map((value) => new Option(value, value, false, value === chosen)),
  );

/** @type {(actions: Actions) => {payment?: Payment, fault?: string}} */
function read(actions) {
  const [from, to, currency] = [payer.value, payee.value, unit.value];
  if (from === to) return { fault: "Pick two different people." };
  if (!mayRecord(actions, { from, to })) return { fault: `Ask ${inSentence(to)} to record that.` };
  /** @type {import("../chip-value.js").Reading} */
  const { units, choices, fault } = readAmount(sum.value, currency);
  if (units) return { payment: { from, to, currency, units } };
  const ways = choices?.map(
    (meant) => `${writeAmount(meant, currency)} for ${money(meant, currency)}`,
  );
  return { fault: ways ? `That is not clear. Type ${list(ways, "disjunction")}.` : fault };
}
