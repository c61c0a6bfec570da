// Draws everything that follows from an Update, and keeps what matters in sight.
import { measureControls } from "./bar.js";
import { keepFocus, offerAct } from "./controls.js";
import { $, element } from "./dom.js";
import { drawState, seats } from "./table.js";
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

export function bringIntoView({ next }) {
  measureControls();
  (next ? seats[next.seat] : $("#result")).scrollIntoView({ block: "nearest" });
}

function drawResult({ payouts = [], state, next }) {
  const amount = (units, sign) => money(units, state.stakes.currency, sign);
  const rows = payouts.map(({ seat, paid_in, paid_out, net }) => {
    const row = element("tr", net > 0 ? "gain" : "");
    const cells = [amount(paid_in), amount(paid_out), amount(net, "exceptZero")];
    row.append(element("th", "", state.players[seat].name), ...cells.map((text) => element("td", "", text)));
    return row;
  });
  $("#result").hidden = Boolean(next);
  $("#payouts").hidden = !rows.length;
  $("#payouts tbody").replaceChildren(...rows);
}

export function drawLog(lines) {
  $("#log").replaceChildren();
  lines.forEach(addToLog);
}

export function addToLog(line) {
  if (line) $("#log").prepend(element("li", "", line));
}
