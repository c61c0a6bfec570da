// Draws who pays whom. A row that has been paid keeps its place until the next game, so that the
// next row does not slide under a finger.
import { $, all, element } from "../dom.js";
import { inSentence } from "../names.js";
import { offerAtPrice } from "../priced.js";
import { isTheirs } from "./parts.js";
import { describePayment } from "./sentences.js";
import { rowsOf } from "./settling.js";

/** @import { Line } from "./lines.js" */
/** @import { Actions } from "./parts.js" */
/** @import { Row } from "./settling.js" */

// The mark stands where Paid was, so that a second tap lands on nothing.
const ROW = `<li><div></div><p><button type="button">Undo</button><button type="button">Paid</button><b></b></p></li>`;

/** @type {(lines: Line[], actions: Actions) => void} */
export function drawPayments(lines, actions) {
  const [rows, list, focused] = [rowsOf(lines), $("#payments"), $("#payments :focus")];
  const isByKeyboard = focused?.matches(":focus-visible");
  const place = [...list.children].indexOf(focused?.closest("li"));
  // Rows are changed and not replaced, since a button that is replaced under a finger loses its tap.
  while (list.children.length < rows.length) list.insertAdjacentHTML("beforeend", ROW);
  while (list.children.length > rows.length) list.lastChild.remove();
  rows.forEach((row, each) => drawRow(list.children[each], row, actions));
  $("#all-square").hidden = rows.some(({ paidAt }) => paidAt === undefined);

  if (!focused || (focused.isConnected && !focused.hidden)) return;
  const offered = all("#payments button + button:not([hidden])");
  const later = offered.find((button) => [...list.children].indexOf(button.closest("li")) >= place);
  const undo = list.children[place]?.querySelector("button:not([hidden])");
  (later ?? offered[0] ?? undo ?? $("#evening-title")).focus({ preventScroll: !isByKeyboard });
}

/** @type {(item: any, row: Row, actions: Actions) => void} */
function drawRow(item, { paidAt, ...payment }, actions) {
  const isPaid = paidAt !== undefined;
  const words = describePayment(payment, isPaid ? "paid" : "pays");
  const [[undo, paid], mayMark] = [all("button", item), isTheirs(actions, payment.to)];
  item.className = isPaid ? "paid" : "";
  $("div", item).replaceChildren(element(isPaid ? "s" : "span", "", words));
  undo.hidden = !(isPaid && mayMark && actions.strike);
  paid.hidden = isPaid || !(mayMark && actions.pay);
  undo.setAttribute("aria-label", `Undo: ${words}`);
  paid.setAttribute("aria-label", `Paid: ${words}`);
  const price = describePayment(payment);
  offerAtPrice(undo, price, () => actions.strike?.(paidAt ?? -1, true));
  offerAtPrice(paid, price, () => actions.pay?.(payment));
  const hint =
    !mayMark && isTheirs(actions, payment.from) && `${inSentence(payment.to)} will mark it`;
  $("b", item).textContent = isPaid ? "Paid ✓" : hint || "";
}
