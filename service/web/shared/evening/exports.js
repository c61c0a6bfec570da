// An evening as text to share, and as CSV.
import { decimalsOf, money } from "../../verify/money.js";
import { inSentence, look } from "../names.js";
import { counted } from "../words.js";
import { hasHappened, lastPlayed } from "./lines.js";
import {
  asComputer,
  describeDate,
  describeLine,
  describePayment,
  describePot,
  describeUncounted,
} from "./sentences.js";
import { settlingOf, waitingPaymentsOf } from "./settling.js";
import { EMPTY, after, computersIn, currenciesOf, givenBack, standings, tallyOf } from "./tally.js";

/** @import { Line } from "./lines.js" */

/** @param {Line[]} lines */
export function asText(lines) {
  const [tally, debts] = [tallyOf(lines), settlingOf(lines)];
  const real = tallyOf(lines.filter((line) => line.kind !== "game" || !line.isPractice));
  const players = new Set(real.names.map(look));
  // Whoever played only practice is left out, unless that is everyone.
  const shown = standings(givenBack(tally)).filter(
    ({ name }) => !players.size || players.has(look(name)),
  );
  const people = shown.map(({ name, wins, won }) => {
    const nets = currenciesOf(tally).map((currency) =>
      money(won(currency), currency, "exceptZero"),
    );
    return `${inSentence(name)}: ${[counted(wins, "win"), ...nets].join(", ")}`;
  });
  const computers = computersIn(tally).map(
    ({ name, wins }) => `${asComputer(name)}: ${counted(wins, "win")}`,
  );
  const paragraphs = [
    [`Left Center Right, ${describeDate(lastPlayed(lines))}`],
    [...people, ...computers],
    tally.pot ? [`The unwon pot of ${describePot(tally.pot)} counts as given back.`] : [],
    debts.length
      ? ["To settle up:", ...debts.map((debt) => describePayment(debt))]
      : ["Nobody owes anything for the games that have ended."],
    [describeUncounted(lines)],
    lines.filter((line) => hasHappened(line) && !line.isStruck).map(describeLine),
  ];
  return paragraphs
    .map((paragraph) => paragraph.join("\n"))
    .filter(Boolean)
    .join("\n\n");
}

/**
 * A row for each amount of each line. A person's amounts add up to what the screen has them get or pay.
 * @param {Line[]} lines
 */
export function asCsv(lines) {
  const happened = lines.filter(hasHappened).map((line) => ({ line, what: describeLine(line) }));
  const listed = [...happened, ...assumedBySettling(lines)];
  // The last tally has every entry in order, under the name that its owner has by now.
  const last = tallyOf(listed.map(({ line }) => line));
  const spellings = new Map(standings(last).map(({ name }) => [look(name), name]));
  const rows = [["date", "what", "counted", "name", "currency", "amount"]];
  let tally = EMPTY;
  for (const { line, what } of listed) {
    const first = tally.entries.length;
    tally = after(tally, line);
    const date = line.at ? localDate(line.at) : "";
    const about = [date, cell(what), line.isStruck ? "no" : "yes"];
    const amounts = last.entries
      .slice(first, tally.entries.length)
      .map(({ name, currency, units }) => [
        cell(spellings.get(look(name)) ?? name),
        cell(currency),
        decimal(units, decimalsOf(currency)),
      ]);
    for (const amount of amounts.length ? amounts : [["", "", ""]])
      rows.push([...about, ...amount]);
  }
  // Without the byte-order mark, Excel would garble "Zoë".
  return `\ufeff${rows.map((row) => `${row.join(",")}\r\n`).join("")}`;
}

/** @type {(lines: Line[]) => {line: Line, what: string}[]} */
function assumedBySettling(lines) {
  /** @type {{line: Line, what: string}[]} */
  const assumed = waitingPaymentsOf(lines).map((paid) => ({
    line: { ...paid, kind: "payment", units: -paid.units },
    what: `${describePayment(paid, "paid")} toward the game in progress, which is not counted yet.`,
  }));
  if (tallyOf(lines).pot?.stakes)
    assumed.push({ line: { kind: "pot_back" }, what: "The unwon pot counts as given back." });
  return assumed;
}

/** @param {number} at As `2030-01-31 20:05` on this device's clock, which spreadsheets take for a date. */
function localDate(at) {
  const shifted = new Date(at - new Date(at).getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/**
 * A spreadsheet would run `=1+1`, and turn `007` into 7. A `'` before it stops both. It may also
 * start a new cell at any semicolon or tab, where it ignores the file's quotes.
 * @param {string} text
 */
function cell(text) {
  const guarded = text
    .replace(/[\u2068\u2069]/g, "")
    .replace(/[,;\t\r\n](?=[\s"]*[-=+@\uff1d\uff0b\uff0d\uff20])/g, "$&'")
    .replace(/^\P{L}/u, "'$&");
  return `"${guarded.replaceAll('"', '""')}"`;
}

/** @type {(units: number, decimals: number) => string} By its digits, since dividing could round. */
function decimal(units, decimals) {
  const digits = String(Math.abs(units)).padStart(decimals + 1, "0");
  const point = digits.length - decimals;
  return `${units < 0 ? "-" : ""}${digits.slice(0, point)}${decimals ? "." : ""}${digits.slice(point)}`;
}
