import assert from "node:assert/strict";
import { test } from "node:test";
import { readAmount } from "../../service/web/shared/amounts.js";

const AMOUNTS = {
  EUR: {
    "0,50": 50,
    "2,5": 250,
    0.25: 25,
    ",5": 50,
    "2,-": 200,
    "1.234,56 \u20ac": 123456,
    "1 euro": 100,
    "2 Euros": 200,
    "EUR 3": 300,
  },
  USD: {
    $1: 100,
    "25c": 25,
    " 11 usd": 1100,
    "1,234.5": 123450,
    "0.250": 25,
    "1.": 100,
    US$1: 100,
    "US $1": 100,
    "1 dollar": 100,
    "$2 USD": 200,
    "5 US dollars": 500,
  },
  GBP: {
    "1 000": 100000,
    "1,000,000": 100000000,
    0.07: 7,
    19.99: 1999,
    "\uff11\uff10": 1000,
    "20 pence": 20,
    "1 penny": 1,
    "2 pounds": 200,
  },
  JPY: {
    "1.000": 1000,
    "1,000": 1000,
    "\u00a5500": 500,
    "10.00": 10,
    "100 yen": 100,
    "100\u5186": 100,
    "\uffe5100": 100,
    "100 Japanese yen": 100,
  },
  KWD: {
    "0.250": 250,
    1.5: 1500,
  },
  EGP: {
    "\u0661\u0662\u066b\u0665": 1250,
    "\u0661\u066c\u0660\u0660\u0660": 100000,
  },
  BDT: {
    "\u09e7\u09e8.\u09eb\u09e6\u09f3": 1250,
  },
  DKK: {
    "kr. 5": 500,
    "5 kr.": 500,
    "5 kroner": 500,
  },
  HUF: {
    "100 Ft": 10000,
  },
  points: {
    10: 10,
    "1,000 points": 1000,
  },
};
const AMBIGUOUS = [
  ["USD", "1.000", [100, 100000]],
  ["EUR", "2,555", [255500]],
  ["KWD", "1,250", [1250, 1250000]],
];
const REFUSED = {
  USD: [
    "",
    "0",
    "-1",
    "abc",
    "0.255",
    "1,2,3",
    "1 5",
    "€1",
    "1e3",
    "5k",
    "1.000.00",
    "99999999999999999999",
  ],
  DKK: ["kr.5"],
  JPY: ["0.5", "25c"],
  points: ["2,5", "$1"],
};

test("an amount is read as people write it", () => {
  for (const [currency, cases] of Object.entries(AMOUNTS)) {
    for (const [typed, units] of Object.entries(cases)) {
      assert.deepEqual(readAmount(typed, currency), { units }, typed);
    }
  }
});

test("an ambiguous amount gives each of its readings", () => {
  for (const [currency, typed, choices] of AMBIGUOUS) {
    assert.deepEqual(readAmount(typed, currency), { choices });
  }
});

test("what is no amount is refused, and another currency is named as the cause", () => {
  for (const [currency, cases] of Object.entries(REFUSED)) {
    for (const typed of cases) assert.ok(readAmount(typed, currency).fault, typed);
  }
  const blamesTheCurrency = (typed) => readAmount(typed, "USD").fault.includes("another");
  assert.deepEqual(["5 bucks", "5k", "1 euro", "£1"].filter(blamesTheCurrency), ["1 euro", "£1"]);
});
