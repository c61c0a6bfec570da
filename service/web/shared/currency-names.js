// The ways in which people write a currency, from the browser's own data.

/** @param {string} name */
export const plainName = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s.\p{Cf}]/gu, "");

/**
 * Such as `usd`, `$`, `us$`, `dollars` and `usdollar`, each as `plainName` leaves it.
 * @param {string} currency An ISO 4217 code.
 */
export function namesOf(currency) {
  // A code begins with its country's, and that country's language has names such as 円.
  const home = new Intl.Locale(`und-${currency.slice(0, 2)}`).maximize().toString();
  const names = [currency];
  for (const locale of [undefined, "en", "en-001", home]) {
    for (const currencyDisplay of /** @type {const} */ (["symbol", "narrowSymbol", "name"])) {
      const format = new Intl.NumberFormat(locale, {
        style: "currency",
        currency,
        currencyDisplay,
        minimumFractionDigits: 0,
      });
      const parts = [1, 2, 5, 100].flatMap((amount) => format.formatToParts(amount));
      for (const { type, value } of parts)
        if (type === "currency") names.push(value, ...value.split(/[\s-]/));
    }
  }
  return names.map(plainName);
}
