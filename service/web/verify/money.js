// Amounts as people write them. The table at `/` uses this too.

export const CURRENCIES = new Set(Intl.supportedValuesOf?.("currency") ?? ["USD", "EUR", "GBP", "JPY"]);

/** How many decimal places the smallest unit has: 2 for USD, and 0 for JPY or for `points`. */
export function decimalsOf(currency) {
  if (!CURRENCIES.has(currency)) return 0;
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().maximumFractionDigits;
}

/** 1100 of USD is `$11.00`, and of anything that is no currency code, `1,100 coins`. */
export function money(units, currency, signDisplay = "auto") {
  if (!CURRENCIES.has(currency)) {
    const label = currency === "points" && Math.abs(units) === 1 ? "point" : currency;
    return `${units.toLocaleString(undefined, { signDisplay })}\u00a0${label}`;
  }
  const format = new Intl.NumberFormat(undefined, { style: "currency", currency, signDisplay });
  // As text, since dividing a large amount by 100 could be off by a cent.
  return format.format(`${units}e-${decimalsOf(currency)}`);
}
