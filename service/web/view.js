// Draws everything that follows from an Update, and keeps what matters in sight.
import { keepFocus, offerAct } from "./controls.js";
import { $, element } from "./dom.js";
import { drawState } from "./table.js";
import { ledger } from "./verify/ledger.js";
import { money } from "./verify/money.js";
import { caption, hint, prompt } from "./words.js";

/** `news` is what has just happened, and `why` explains a die that did nothing. */
export function draw(update, variant, byComputer, { news = [], why = "" }) {
  const { state, next } = update;
  const due = prompt(update, byComputer);
  drawState(state);
  drawResult(update);
  Object.assign($("#game").dataset, { phase: state.phase, step: state.step });
  $("#caption").textContent = caption(state, variant);
  $("#prompt").textContent = due;
  $("#hint").textContent = `${why} ${hint(update)}`.trim();
  $("#announcer").textContent = [...news.filter((line) => line !== due), due].join(" ");
  $("#leave").disabled = $("#void").disabled = !next;
  // The main button never starts anything new, so that tapping on cannot wipe the result.
  if (!next) offerAct("Game over");
  else if (byComputer) offerAct("The computer is playing");
  else if (next.action === "roll") offerAct("Roll");
  keepFocus();
}

function drawResult(update) {
  const { payouts = [], state, next } = update;
  const amount = (units, sign) => money(units, state.stakes.currency, sign);
  const names = state.players.map(({ name }) => name);
  const rows = ledger(update, state, names, amount).map(({ label, net, detail }) => {
    const [row, heading] = [element("tr", detail && net > 0 ? "gain" : ""), element("th", "", label)];
    heading.append(element("small", "", detail));
    row.append(heading, element("td", "", amount(net, "exceptZero")));
    return row;
  });
  $("#result").hidden = Boolean(next);
  $("#payouts").hidden = !payouts.length;
  $("#payouts tbody").replaceChildren(...rows);
}

export function drawLog(lines) {
  $("#log").replaceChildren();
  lines.forEach(addToLog);
}

export function addToLog(line) {
  if (line) $("#log").prepend(element("li", "", line));
}
