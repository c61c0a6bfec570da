// Amounts as people write them. The table at `/` uses this too.
import { DECIMALS } from "./currencies.js";

export const CURRENCIES = new Set([...DECIMALS.keys()].sort());

/** The ISO 4217 code that a label stands for, if any. Payment APIs write `usd` for USD. */
export const codeOf = (currency) => (/^[a-z]{3}$/i.test(currency) && DECIMALS.has(currency.toUpperCase()) ? currency.toUpperCase() : undefined);

/** How many decimal places the smallest unit has: 2 for USD, and 0 for JPY or for `points`. */
export const decimalsOf = (currency) => DECIMALS.get(codeOf(currency)) ?? 0;

/** 1100 of USD is `$11.00`, and of anything that is no currency code, `1,100 coins`. */
export function money(units, currency, signDisplay = "auto") {
  if (!codeOf(currency)) {
    const label = currency === "points" && Math.abs(units) === 1 ? "point" : currency;
    return `${units.toLocaleString(undefined, { signDisplay })}\u00a0${label}`;
  }
  const decimals = decimalsOf(currency);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const format = new Intl.NumberFormat(undefined, { style: "currency", currency, signDisplay, ...digits });
  // As text, since dividing a large amount by 100 could be off by a cent.
  return format.format(`${units}e-${decimals}`);
}
