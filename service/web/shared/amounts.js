// Reading an amount of money as people write it, with a comma or a point.
import { namesOf, plainName } from "./currency-names.js";
import { codeOf, decimalsOf, money } from "../verify/money.js";

export const POINTS = "points";
export const COMMON = ["USD", "EUR", "GBP", "CAD", "AUD", "JPY"];
const MOST = 1e12;
const GROUPED = /^[1-9]\d{0,2}([.,\s'’])(\d{2,3}\1)*\d{3}$/;

/** Each script has its ten digits in a row, from 0. */
function asciiDigit(digit) {
  let zero = digit.codePointAt(0);
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return (digit.codePointAt(0) - zero) % 10;
}

const inAscii = (typed) =>
  typed.normalize("NFKC").replace(/\p{Cf}/gu, "").replace(/\p{Nd}/gu, asciiDigit).replaceAll("\u066b", ".").replaceAll("\u066c", "'");

const isNameOf = (currency, unit) => (currency === POINTS ? [POINTS, "point", "pts"] : namesOf(currency)).includes(unit);
const isSomeCurrency = (unit) => /\p{Sc}/u.test(unit) || codeOf(unit) || COMMON.some((currency) => isNameOf(currency, unit));

/** In smallest units, or NaN if the fraction is finer than they are. */
function inUnits(whole, fraction, decimals) {
  const digits = fraction.replace(/0+$/, "");
  return digits.length > decimals ? NaN : Number(whole.replace(/\D/g, "") + digits.padEnd(decimals, "0"));
}

/**
 * `{units}` for a clear amount, `{choices}` for one that may be meant in other ways, or `{fault}`.
 * Amounts are whole numbers of the currency's smallest unit.
 */
export function readAmount(typed, currency) {
  const decimals = decimalsOf(currency);
  const help = { fault: `Type an amount, such as ${decimals ? "0.25 or 0,25" : "10"}.` };
  const text = inAscii(typed).toLowerCase().trim().replace(/[.,]-$/, "");
  const [, before, number, after] = /^((?:\p{L}\.(?!\d)|[^\d.,])*)([\d.,\s'’]*\d[.,]?)(\D*)$/u.exec(text) ?? [];
  // In "kr.5" the point may belong to the name or to the number.
  if (!number || (/\p{L}$/u.test(before) && /^[.,]/.test(number))) return help;

  const units = [before, after].map(plainName).filter(Boolean);
  const inCents = decimals === 2 && /^(c|ct|¢|p|cents?|pence|penny)$/.test(units.join()) && /^\d+$/.test(number);
  if (inCents) return checked(Number(number), currency);
  if (/[-−]/.test(units.join())) return checked(0, currency);
  const other = units.find((unit) => !isNameOf(currency, unit));
  if (other && isSomeCurrency(other)) return { fault: `This is in ${currency}. Pick another currency, or type only the number.` };
  if (other) return { fault: `Type only the number, such as ${decimals ? "0.25 or 0,25" : "10"}.` };

  const [, whole, mark, fraction] = /^(.*?)(?:([.,])(\d*))?$/.exec(number);
  const isDecimal = /^\d*$/.test(whole) || (GROUPED.test(whole) && !(mark && whole.includes(mark)));
  const asDecimal = inUnits(whole, fraction ?? "", decimals);
  if (!GROUPED.test(number)) return isDecimal ? checked(asDecimal, currency) : help;

  // In 1.000 the point may mark thousands or decimals, unless the currency has no decimals.
  const asThousands = inUnits(number, "", decimals);
  if (!mark || !isDecimal || !decimals) return checked(asThousands, currency);
  return { choices: [asDecimal, asThousands].filter((units) => units > 0) };
}

function checked(units, currency) {
  if (units > MOST) return { fault: `Type ${money(MOST, currency)} at most.` };
  if (units >= 1) return { units };
  return { fault: `Use whole steps of ${money(1, currency)}, and at least one.` };
}

/** An amount as text that `readAmount` can read in only one way. */
export function writeAmount(units, currency) {
  const decimals = decimalsOf(currency);
  // A fourth decimal keeps three from looking like thousands.
  return (units / 10 ** decimals).toFixed(decimals === 3 ? 4 : decimals);
}
