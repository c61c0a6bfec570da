// Draws the evening's tally, and how to settle it.
import { $, element } from "./dom.js";
import { chipsIn, currenciesOf, payments, standings, tallyOf } from "./tally.js";
import { money } from "./verify/money.js";
import { counted } from "./words.js";

/** @import { Game, Pot } from "./tally.js" */

/** @param {Pot} pot */
export const describePot = (pot) =>
  counted(chipsIn(pot), "chip") +
  (pot.stakes ? `, worth ${money(chipsIn(pot) * pot.stakes.chip_value, pot.stakes.currency)}` : "");

/**
 * @param {Game | undefined} game
 * @param {Element} after The part of the screen that it goes below.
 */
export function drawEvening(game, after) {
  const tally = tallyOf(game);
  const { pot } = tally;
  const currencies = currenciesOf(tally);
  if (after.nextElementSibling !== $("#evening")) after.after($("#evening"));
  $("#evening").hidden = !tally.names.length;

  const people = standings(tally).sort((one, other) => other.wins - one.wins);
  const rows = people.map(({ name, wins, net }) =>
    row(
      name,
      String(wins),
      currencies.map((currency) => money(net(currency), currency, "exceptZero")),
    ),
  );
  if (pot?.stakes)
    rows.push(
      row("The unwon pot", "", [
        money(chipsIn(pot) * pot.stakes.chip_value, pot.stakes.currency, "exceptZero"),
      ]),
    );
  $("#standings tbody").replaceChildren(...rows);
  $("#standings thead th:last-child").textContent = currencies.length ? "Net" : "";

  const lines = currencies.flatMap((currency) =>
    payments(tally, currency).map(
      ({ from, to, units }) => `${from} pays ${to} ${money(units, currency)}`,
    ),
  );
  $("#settling").hidden = !currencies.length;
  $("#settling h3").textContent = pot?.stakes
    ? "To settle up, with the pot given back"
    : "To settle up";
  $("#payments").replaceChildren(
    ...(lines.length ? lines : ["Nobody owes anything."]).map((line) => element("li", "", line)),
  );
  $("#unwon").textContent = pot
    ? `Nobody has won the pot yet: ${describePot(pot)}. Play for it, or give it back.`
    : "";

  // In mid-game, the pot may be on the table.
  const isOver = game?.state.phase === "finished";
  $("#give-back").hidden = !(isOver && pot);
  $("#afresh").hidden = !isOver;
}

/** @type {(name: string, wins: string, amounts: string[]) => HTMLElement} */
function row(name, wins, amounts) {
  const [line, nets] = [element("tr"), element("td")];
  nets.append(...amounts.map((amount) => element("div", "", amount)));
  line.append(element("th", "", name), element("td", "", wins), nets);
  return line;
}
