// Reading an amount of money as people write it, with a comma or a point.
import { decimalsOf, money } from "./verify/money.js";

export const POINTS = "points";
const MOST = 1e12;
const GROUPED = /^[1-9]\d{0,2}([.,\s'’])(\d{2,3}\1)*\d{3}$/;

/** The ways to write this currency: `$`, `us$` and `usd`. */
function namesOf(currency) {
  if (currency === POINTS) return [POINTS, "point"];
  const shown = (locale, currencyDisplay) =>
    new Intl.NumberFormat(locale, { style: "currency", currency, currencyDisplay })
      .formatToParts(1)
      .find(({ type }) => type === "currency").value;
  const names = [currency, shown(undefined, "symbol"), shown("en", "symbol"), shown("en", "narrowSymbol")];
  return names.map((name) => name.normalize("NFKC").toLowerCase());
}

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
  const text = typed.normalize("NFKC").toLowerCase().trim().replace(/[.,]-$/, "");
  const [, before, number, after] = /^([^\d.,]*)([\d.,\s'’]*\d[.,]?)(\D*)$/.exec(text) ?? [];
  if (!number) return help;

  const unit = `${before}${after}`.trim();
  const inCents = decimals === 2 && /^(c|ct|¢|p|cents?)$/.test(unit) && /^\d+$/.test(number);
  if (inCents) return checked(Number(number), currency);
  if (/[-−]/.test(unit)) return checked(0, currency);
  if (unit && !namesOf(currency).includes(unit)) {
    return { fault: `The game is set to ${currency}. Pick another currency above, or type only the number.` };
  }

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
  if (units > MOST) return { fault: `A chip can be worth ${money(MOST, currency)} at most.` };
  if (units >= 1) return { units };
  return { fault: `Use whole steps of ${money(1, currency)}, and at least one.` };
}

/** An amount as text that `readAmount` can read in only one way. */
export function writeAmount(units, currency) {
  const decimals = decimalsOf(currency);
  // A fourth decimal keeps three from looking like thousands.
  return (units / 10 ** decimals).toFixed(decimals === 3 ? 4 : decimals);
}
