// What the tests of the player's side share.
import assert from "node:assert/strict";
import { setImmediate as later } from "node:timers/promises";
import { Player } from "../../service/web/verify/player.js";
import { House } from "./house.js";
import { seeded } from "./support.js";

export const STAKES = { chip_value: 100, currency: "USD", fee_basis_points: 250 };

export const refused = (promise, code) => assert.rejects(promise, { code, message: /^[A-Z].*\.$/ });

/** Each call of `phone` is the page after a reload. Its seeds are the same in every run. */
export function setUp(context) {
  const [house, items, random] = [new House(), new Map(), seeded(1)];
  context.mock.method(crypto, "getRandomValues", (bytes) => bytes.map(() => random(256)));
  const storage = {
    getItem: (name) => later().then(() => items.get(name) ?? null),
    setItem: (name, text) => later().then(() => items.set(name, text)),
  };
  const phone = (publicKey = house.publicKey) =>
    new Player({ publicKey, storage: { ...storage }, page: "https://example.com/verify/" });
  const sitDown = async (terms) => {
    const start = house.start(await phone().promise(), terms);
    return { start, ...(await phone().accept(start)) };
  };
  const counts = async () => {
    const { won, lost, calledOff, unfinished } = await phone().history();
    return [won, lost, calledOff, unfinished];
  };
  return { house, items, storage, phone, sitDown, counts };
}
