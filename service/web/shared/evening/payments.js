// Draws who pays whom. A row that has been paid keeps its place until the next game, so that the
// next row does not slide under a finger.
import { $, all, element } from "../dom.js";
import { inSentence } from "../names.js";
import { offerAtPrice } from "../priced.js";
import { mayRecord, mayStrike } from "./parts.js";
import { describePayment } from "./sentences.js";
import { rowsOf } from "./settling.js";

/** @import { Line, Paid } from "./lines.js" */
/** @import { Actions } from "./parts.js" */
/** @import { Row } from "./settling.js" */

// The mark stands where Paid was, so that a second tap lands on nothing.
const ROW = `<li tabindex="-1"><div></div><p><button type="button">Undo</button><button type="button">Paid</button><b></b></p></li>`;

/** @type {(lines: Line[], actions: Actions) => void} */
export function drawPayments(lines, actions) {
  const [rows, list, focused] = [rowsOf(lines), $("#payments"), $("#payments :focus")];
  const place = [...list.children].indexOf(focused?.closest("li"));
  // Rows are changed and not replaced, since a button that is replaced under a finger loses its tap.
  while (list.children.length < rows.length) list.insertAdjacentHTML("beforeend", ROW);
  while (list.children.length > rows.length) list.lastChild.remove();
  rows.forEach((row, each) => drawRow(list.children[each], row, lines, actions));
  $("#all-square").hidden = rows.some(({ paidAt }) => paidAt === undefined);

  // The row itself takes the focus. On a button, a second Enter would record something more.
  if (focused && (!focused.isConnected || focused.hidden))
    (list.children[place] ?? $("#evening-title")).focus({ preventScroll: true });
}

/** @type {(item: any, row: Row, lines: Line[], actions: Actions) => void} */
function drawRow(item, { paidAt = -1, ...payment }, lines, actions) {
  const line = /** @type {Paid | undefined} */ (lines[paidAt]);
  const words = describePayment(payment, line ? "paid" : "pays");
  const [undo, paid] = all("button", item);
  item.className = line ? "paid" : "";
  $("div", item).replaceChildren(element(line ? "s" : "span", "", words));
  if (line?.by) $("div", item).append(element("small", "", `Marked by ${inSentence(line.by)}`));
  undo.hidden = !(line && actions.strike && mayStrike(actions, line));
  paid.hidden = Boolean(line) || !(actions.pay && mayRecord(actions, payment));
  undo.setAttribute("aria-label", `Undo: ${words}`);
  paid.setAttribute("aria-label", `Paid: ${words}`);
  const price = describePayment(payment);
  offerAtPrice(undo, price, () => actions.strike?.(paidAt, true));
  offerAtPrice(paid, price, () => actions.pay?.(payment));
  $("b", item).textContent = line ? "Paid ✓" : "";
}
