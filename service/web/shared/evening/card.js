// Draws an evening in the page's `#evening`: the standings, how to settle up, and the list.
import { $, element } from "../dom.js";
import { inSentence } from "../names.js";
import { money } from "../../verify/money.js";
import { hasHappened } from "./lines.js";
import { describeDate, describeLine, describePayment, describePot } from "./sentences.js";
import { chipsIn, currenciesOf, payments, standings, tallyOf } from "./tally.js";

/** @import { Line, Payment } from "./lines.js" */
/** @import { Tally } from "./tally.js" */

/**
 * What the viewer may do. An action that is left out has no button.
 * @typedef {object} Actions
 * @property {(payment: Payment) => void} [pay]
 * @property {(place: number, isStruck: boolean) => void} [strike]
 * @property {(name: string) => void} [rename]
 */

$("#evening").insertAdjacentHTML(
  "afterbegin",
  `<h2 id="evening-title" tabindex="-1">This evening</h2>
  <div id="standings" class="sums" tabindex="0" role="group" aria-label="Wins and money">
    <table><thead><tr><th>Who</th><th>Wins</th><th></th></tr></thead><tbody></tbody></table>
  </div>
  <p id="evening-note" class="soft"></p>
  <div id="settling"><h3></h3><ul id="payments"></ul></div>
  <details id="history"><summary>Every game and payment</summary><ol id="lines"></ol></details>`,
);
let drawn = "";

/**
 * @param {Line[]} lines
 * @param {Actions} actions
 * @param {string} potAdvice What becomes of an unwon pot.
 */
export function drawCard(lines, actions, potAdvice) {
  // A button that is replaced under a finger loses its tap.
  const wanted = JSON.stringify([
    lines.map((line) => hasHappened(line) && line),
    Object.keys(actions),
    potAdvice,
  ]);
  if (wanted === drawn) return;
  drawn = wanted;
  const focused = $("#evening :focus");
  const tally = tallyOf(lines);
  drawStandings(tally, actions);
  drawPayments(tally, actions);
  drawLines(lines, actions);
  const unwon = tally.pot && `Nobody has won the pot yet: ${describePot(tally.pot)}. ${potAdvice}`;
  $("#evening-note").textContent = unwon ?? (tally.names.length ? "" : "No game counts yet.");
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? $("#evening-title")).focus({ preventScroll: true });
  }
}

/** @type {(label: string, about: string, onclick: () => void) => HTMLElement} */
function button(label, about, onclick) {
  const made = Object.assign(element("button", "", label), { type: "button", onclick });
  made.setAttribute("aria-label", about);
  return made;
}

/** @type {(tally: Tally, actions: Actions) => void} */
function drawStandings(tally, { rename }) {
  const currencies = currenciesOf(tally);
  const people = standings(tally).sort((one, other) => other.wins - one.wins);
  const rows = people.map(({ name, wins, net }) => {
    const shown = inSentence(name);
    const amounts = currencies.map((currency) => money(net(currency), currency, "exceptZero"));
    const who = rename ? button(shown, `Rename ${name}`, () => rename(name)) : shown;
    return row(who, String(wins), amounts);
  });
  if (tally.pot?.stakes) {
    const { chip_value, currency } = tally.pot.stakes;
    const worth = money(chipsIn(tally.pot) * chip_value, currency, "exceptZero");
    rows.push(row("The unwon pot", "", [worth]));
  }
  $("#standings").hidden = !rows.length;
  $("#standings tbody").replaceChildren(...rows);
  $("#standings thead th:last-child").textContent = currencies.length ? "Balance" : "";
}

/** @type {(who: string | HTMLElement, wins: string, amounts: string[]) => HTMLElement} */
function row(who, wins, amounts) {
  const [line, heading, nets] = [element("tr"), element("th"), element("td")];
  heading.append(who);
  nets.append(...amounts.map((amount) => element("div", "", amount)));
  line.append(heading, element("td", "", wins), nets);
  return line;
}

/** @type {(tally: Tally, actions: Actions) => void} */
function drawPayments(tally, { pay }) {
  const items = payments(tally).map((payment) => {
    const [item, words] = [element("li"), describePayment(payment)];
    item.append(element("span", "", words));
    if (pay) item.append(button("Paid", `Paid: ${words}`, () => pay(payment)));
    return item;
  });
  if (!items.length) items.push(element("li", "", "Nobody owes anything."));
  $("#settling").hidden = !currenciesOf(tally).length;
  $("#settling h3").textContent =
    `To settle up${tally.pot?.stakes ? ", with the pot given back" : ""}`;
  $("#payments").replaceChildren(...items);
}

/** @type {(lines: Line[], actions: Actions) => void} */
function drawLines(lines, { strike }) {
  const items = lines.flatMap((line, place) => {
    if (!hasHappened(line)) return [];
    const [item, about, words] = [element("li"), element("div"), describeLine(line)];
    about.append(
      element("small", "", describeDate(line.at)),
      element(line.isStruck ? "s" : "span", "", words),
    );
    item.append(about);
    if (strike) {
      const label = line.isStruck ? "Put back" : "Strike out";
      const toggle = button(label, `${label}: ${words}`, () => strike(place, !line.isStruck));
      item.append(Object.assign(toggle, { id: `strike-${place}` }));
    }
    return item;
  });
  $("#history").hidden = !items.length;
  $("#lines").replaceChildren(...items);
}
