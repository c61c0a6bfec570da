// Draws an evening in the page's `#evening`: the standings, how to settle up, and the list.
import { $, element } from "../dom.js";
import { inSentence } from "../names.js";
import { money } from "../../verify/money.js";
import { keepNames } from "../../verify/untranslated.js";
import { hasHappened, namesIn } from "./lines.js";
import { button, mayStrike } from "./parts.js";
import { drawPayments } from "./payments.js";
import {
  asComputer,
  describeDate,
  describeLine,
  describePot,
  describeUncounted,
  titleOf,
} from "./sentences.js";
import { saveAsCsv, shareAsText } from "./sharing.js";
import { buyInsOf, computersIn, currenciesOf, givenBack, standings, tallyOf } from "./tally.js";
import { askForPayment } from "./typed-payment.js";

/** @import { Line } from "./lines.js" */
/** @import { Actions } from "./parts.js" */
/** @import { Tally } from "./tally.js" */

$("#evening").insertAdjacentHTML(
  "afterbegin",
  `<h2 id="evening-title" tabindex="-1">This evening</h2>
  <div id="standings" class="sums" tabindex="0" role="group" aria-label="Wins and money">
    <table><thead><tr><th>Who</th><th>Wins</th><th></th></tr></thead><tbody></tbody></table>
  </div>
  <p id="evening-note" class="soft"></p>
  <div id="settling">
    <h3></h3><ul id="payments"></ul><p id="all-square">Nobody owes anything.</p><p id="uncounted"></p>
    <button id="type-payment" type="button">Record another payment</button>
  </div>
  <details id="history"><summary>Every game and payment</summary><ol id="lines"></ol></details>
  <div id="exports" class="row">
    <button id="as-text" type="button">Share as text</button>
    <button id="as-csv" type="button">Save as CSV</button>
  </div>`,
);
let drawn = "";

/**
 * @param {Line[]} lines
 * @param {Actions} actions
 * @param {string} potAdvice What becomes of an unwon pot.
 */
export function drawCard(lines, actions, potAdvice) {
  const title = titleOf(lines, Date.now());
  keepNames(lines.flatMap(namesIn));
  $("#type-payment").onclick = () => askForPayment(lines, actions);
  $("#as-text").onclick = () => shareAsText(lines);
  $("#as-csv").onclick = () => saveAsCsv(lines);
  // Draw only what has changed, since a button that is replaced under a finger loses its tap.
  const viewer = [actions.onlyFor, actions.isRemoved];
  const wanted = JSON.stringify([lines.map(lessItsMoves), viewer, potAdvice, title]);
  if (wanted === drawn) return;
  drawn = wanted;
  const [tally, uncounted] = [tallyOf(lines), describeUncounted(lines)];
  drawPayments(lines, actions);
  const focused = $("#evening :focus");
  drawStandings(givenBack(tally), actions);
  $("#evening-title").textContent = title;
  $("#settling").hidden = !currenciesOf(tally).length && !uncounted;
  $("#settling h3").textContent =
    `To settle up${uncounted && " for the games that have ended"}${tally.pot?.stakes ? ", with the pot given back" : ""}`;
  $("#uncounted").textContent = uncounted;
  $("#type-payment").hidden = !actions.pay || actions.onlyFor?.length === 0;
  $("#exports").hidden = !lines.some(hasHappened);
  drawLines(lines, actions);
  const counting = tally.pot?.stakes ? " The totals count it as given back." : "";
  const unwon =
    tally.pot && `Nobody has won the pot yet: ${describePot(tally.pot)}.${counting} ${potAdvice}`;
  $("#evening-note").textContent =
    unwon ?? (tally.names.length || tally.computers?.length ? "" : "No game counts yet.");
  if (focused && !focused.isConnected) {
    (document.getElementById(focused.id) ?? $("#evening-title")).focus({ preventScroll: true });
  }
}

/** @param {Line} line The card shows only the terms of a game in progress, so a move redraws nothing. */
function lessItsMoves(line) {
  if (line.kind !== "game" || hasHappened(line)) return line;
  const { state, isPractice, isStruck } = line;
  return [buyInsOf(state), state.stakes, state.carried_pot, isPractice, isStruck];
}

/** @type {(tally: Tally, actions: Actions) => void} */
function drawStandings(tally, { rename }) {
  const currencies = currenciesOf(tally);
  const people = standings(tally).map(({ name, wins, won }) => {
    const shown = inSentence(name);
    const amounts = currencies.map((currency) => money(won(currency), currency, "exceptZero"));
    const who = rename ? button(shown, `Rename ${name}`, () => rename(name)) : shown;
    return { who, wins, amounts };
  });
  const computers = computersIn(tally).map((x) => ({ ...x, who: asComputer(x.name), amounts: [] }));
  const rows = [...people, ...computers]
    .sort((one, other) => other.wins - one.wins)
    .map(({ who, wins, amounts }) => row(who, String(wins), amounts));
  $("#standings").hidden = !rows.length;
  $("#standings tbody").replaceChildren(...rows);
  $("#standings thead th:last-child").textContent = currencies.length ? "Won or lost" : "";
}

/** @type {(who: string | HTMLElement, wins: string, amounts: string[]) => HTMLElement} */
function row(who, wins, amounts) {
  const [line, heading, nets] = [element("tr"), element("th"), element("td")];
  heading.append(who);
  nets.append(...amounts.map((amount) => element("div", "", amount)));
  line.append(heading, element("td", "", wins), nets);
  return line;
}

/** @type {(lines: Line[], actions: Actions) => void} */
function drawLines(lines, actions) {
  const { strike } = actions;
  const items = lines.flatMap((line, place) => {
    if (!hasHappened(line)) return [];
    const [item, about, words] = [element("li"), element("div"), describeLine(line)];
    about.append(
      element("small", "", describeDate(line.at)),
      element(line.isStruck ? "s" : "span", "", words),
    );
    item.append(about);
    if (strike && mayStrike(actions, line)) {
      const label = line.isStruck ? "Put back" : "Strike out";
      const toggle = button(label, `${label}: ${words}`, () => strike(place, !line.isStruck));
      item.append(Object.assign(toggle, { id: `strike-${place}` }));
    }
    return item;
  });
  $("#history").hidden = !items.length;
  $("#lines").replaceChildren(...items);
}
