// What a change to the evening means for this phone's owner, for a screen reader. It has no DOM.
import { describeLine, describePayment } from "../web/shared/evening/sentences.js";
import { namesIn } from "../web/shared/evening/lines.js";
import { settlingOf } from "../web/shared/evening/settling.js";
import { givenBack, standings, tallyOf } from "../web/shared/evening/tally.js";
import { money } from "../web/verify/money.js";

/** @import { Line } from "../web/shared/evening/lines.js" */

/**
 * @param {Line[]} before The relay's lines, as they were last shown.
 * @param {Line[]} now
 * @param {Line[]} drawn The same, with any game in progress.
 * @param {string[]} names The owner's.
 */
export function newsOf(before, now, drawn, names) {
  const news = now.flatMap((line, place) => {
    if (!namesIn(line).some((name) => names.includes(name))) return [];
    if (!before[place]) return line.kind === "game" ? resultOf(line, names) : describeLine(line);
    if (!before[place].isStruck === !line.isStruck) return [];
    return `${line.isStruck ? "Struck out" : "Put back"}: ${describeLine(line)}`;
  });
  if (!news.length) return "";
  const debts = settlingOf(drawn).filter(
    ({ from, to }) => names.includes(from) || names.includes(to),
  );
  const owed = debts.map((debt) => `${describePayment(debt)}.`).join(" ");
  return `${news.join(" ")} ${owed || "You are square."}`;
}

/** @type {(game: Line & {kind: "game"}, names: string[]) => string[]} */
function resultOf(game, names) {
  const { currency = "" } = game.state.stakes ?? {};
  const own = standings(givenBack(tallyOf([game]))).find(({ name }) => names.includes(name));
  const units = own?.won(currency);
  return units ? [`You ${units > 0 ? "won" : "lost"} ${money(Math.abs(units), currency)}.`] : [];
}
