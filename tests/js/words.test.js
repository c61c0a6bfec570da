import assert from "node:assert/strict";
import { test } from "node:test";
import { describeBet, describeTerms, formatAmount } from "../../service/web/verify/player.js";
import { House } from "./house.js";
import { STAKES } from "./phones.js";

const plain = (sentences) => sentences.join(" ").replace(/[\u2068\u2069]/g, "");

test("an amount has its currency's decimals, and a label cannot reorder its sentence", () => {
  assert.deepEqual(
    [
      formatAmount(285, "usd", { signed: true }),
      formatAmount(-285, "JPY"),
      formatAmount(1, "points"),
    ],
    ["+$2.85", "-¥285", "1\u00a0point"],
  );
  assert.equal(formatAmount(5, "\u202ecoins"), "5\u00a0\u2068coins\u2069");
});

test("terms on offer are told with their defaults, and each house rule in its own words", () => {
  const usual = "The game is classic. You start with 3 chips. There are no stakes.";
  assert.equal(plain(describeTerms({})), usual);
  const rules = { variant: "wild", three_wilds: "take_pot", final_roll: null };
  assert.equal(
    plain(describeTerms({ rules, chips: 1, stakes: { ...STAKES, fee_cap: 20 } })),
    "The game is wild. Three wilds take the pot. You start with 1 chip. " +
      "A chip is worth $1.00. The house keeps 2.5% of the prize, up to $0.20.",
  );
});

test("a bet is the player's own buy-in against the whole prize, less the fee", () => {
  const amounts = (...given) => plain(describeBet(...given)).match(/\$[\d.]*\d|loss/g);
  assert.deepEqual(amounts({ stakes: STAKES }, { players: 3 }), ["$3.00", "$8.78", "$5.78"]);
  const stakes = { ...STAKES, fee_basis_points: 5000 };
  const start = new House().start("0".repeat(64), { stakes, own: { chips: 9 }, carried_pot: 2 });
  assert.deepEqual(amounts(start, { seat: 1 }), ["$3.00", "$7.00", "$4.00"]);
  assert.deepEqual(amounts(start, { seat: 0 }), ["$9.00", "$7.00", "loss", "$2.00"]);
  assert.deepEqual(describeBet({}, { players: 2 }), ["No money is at stake."]);
  for (const place of [{ seat: 2 }, { players: 2 }])
    assert.throws(() => describeBet(start, place), TypeError);
});

test("what copies of release 2.0.0's house load from the service is still there", async () => {
  for (const [file, names] of Object.entries({
    composing: ["ignoreComposingEnter"],
    money: ["money"],
    rules: ["settle"],
    sentences: ["inSentence", "list"],
    start: ["warningsOn"],
    terms: ["describeStakes", "describeTerms"],
    untranslated: ["guardFromTranslation"],
  })) {
    const loaded = await import(`../../service/web/verify/${file}.js`);
    for (const name of names) assert.equal(typeof loaded[name], "function", name);
  }
});

test("a gain gets its plus without signDisplay, where each locale would put it", (context) => {
  const { NumberFormat } = Intl;
  for (const locale of ["en-US", "nl-NL", "de-CH", "sv-SE", "he-IL", "ar-EG", "ja-JP"]) {
    const style = { style: "currency", currency: "USD", signDisplay: "exceptZero" };
    const lacking = context.mock.method(Intl, "NumberFormat", function (_, options) {
      return new NumberFormat(locale, { ...options, signDisplay: undefined });
    });
    assert.deepEqual(
      [285, -285, 0].map((units) => formatAmount(units, "USD", { signed: true })),
      [2.85, -2.85, 0].map(new NumberFormat(locale, style).format),
    );
    lacking.mock.restore();
  }
  assert.equal(formatAmount(0, "v-coins", { signed: true }), "0\u00a0\u2068v-coins\u2069");
  assert.equal(formatAmount(5, "v-coins", { signed: true }), "+5\u00a0\u2068v-coins\u2069");
});
