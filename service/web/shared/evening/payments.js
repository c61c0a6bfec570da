// Draws who pays whom. A row that has been paid keeps its place for a moment, on every screen, so
// that the next row does not slide under a finger.
import { $, element } from "../dom.js";
import { button, isTheirs } from "./parts.js";
import { describePayment } from "./sentences.js";
import { isSameDebt, settlingOf } from "./settling.js";

/** @import { Line, Payment } from "./lines.js" */
/** @import { Actions } from "./parts.js" */

/** @typedef {{debt: Payment, paidAt?: number, height?: number}} Row `paidAt` is its line's place. */

const KEEP_MS = 6000;
/** @type {Row[]} */
let rows = [];
let linesSeen = 0;
let timer = 0;

/** @type {(lines: Line[], actions: Actions) => void} */
export function drawPayments(lines, actions) {
  const list = settlingOf(lines);
  const before = rows.map((row, place) => {
    const height = row.height ?? $("#payments").children[place]?.offsetHeight;
    const paidAt =
      row.paidAt ?? lines.findIndex((line, at) => at >= linesSeen && pays(line, row.debt));
    const isOwed = list.some((debt) => isSameDebt(debt, row.debt));
    return !isOwed && pays(lines[paidAt], row.debt)
      ? { debt: row.debt, paidAt, height }
      : undefined;
  });
  rows = list.map((debt) => ({ debt }));
  before.forEach((row, place) => row && rows.splice(place, 0, row));
  linesSeen = lines.length;

  const items = rows.map((row) => (row.paidAt === undefined ? owedItem : paidItem)(row, actions));
  $("#payments").replaceChildren(
    ...(items.length ? items : [element("li", "", "Nobody owes anything.")]),
  );
  clearTimeout(timer);
  if (rows.length === list.length) return;
  timer = window.setTimeout(() => {
    const hasFocus = $("#payments :focus");
    rows = [];
    drawPayments(lines, actions);
    if (hasFocus) $("#evening-title").focus({ preventScroll: true });
  }, KEEP_MS);
}

/** @type {(line: Line | undefined, debt: Payment) => boolean} */
const pays = (line, debt) => line?.kind === "payment" && !line.isStruck && isSameDebt(line, debt);

/** @type {(row: Row, actions: Actions) => HTMLElement} */
function owedItem({ debt }, actions) {
  const [item, words, { pay }] = [element("li"), describePayment(debt), actions];
  item.append(element("span", "", words));
  if (pay && isTheirs(actions, debt))
    item.append(button("Paid", `Paid: ${words}`, () => pay(debt)));
  return item;
}

/** @type {(row: Row, actions: Actions) => HTMLElement} */
function paidItem({ debt, paidAt = 0, height }, actions) {
  const [item, words, { strike }] = [element("li", "paid"), describePayment(debt, "paid"), actions];
  if (height) item.style.height = `${height}px`;
  item.append(element("s", "", words));
  if (strike && isTheirs(actions, debt))
    item.append(button("Undo", `Undo: ${words}`, () => strike(paidAt, true)));
  // It is where the button was, so that a second tap lands on nothing.
  item.append(element("b", "", "Paid ✓"));
  return item;
}
