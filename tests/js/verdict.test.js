// A house that signs a false record. Each of the verifier's checks must catch its own kind.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { verify } from "../../service/web/verify/verdict.js";
import { House } from "./house.js";

const SEED = "a".repeat(32);
const HASH = createHash("sha256").update(SEED).digest("hex");
const house = new House();
const start = house.start(HASH, { stakes: { chip_value: 100, currency: "USD" } });
const end = (await house.play(start, SEED)).at(-1);
const reasonFor = async (record) => (await verify({ start, end, ...record })).reason;
const resealed = (state, seal) => house.sign({ ...state, seal: { ...state.seal, ...seal } });

test("the honest record is valid", async () => assert.equal(await reasonFor({}), undefined));

test("a server seed that the start did not commit to is caught", async () => {
  const commitment = "0".repeat(64);
  const record = { start: resealed(start, { commitment }), end: resealed(end, { commitment }) };
  assert.equal(await reasonFor(record), "commitment_mismatch");
});

test("a game that was played with another seed than the promised one is caught", async () => {
  const other = (await house.play(start, "b".repeat(32))).at(-1);
  assert.equal(await reasonFor({ end: other }), "seed_mismatch");
});

test("a state that was seen in another game is not held against this one", async () => {
  const verdict = await verify({ start, end, seen: house.start(HASH) });
  assert.deepEqual([verdict.reason, /another game/.test(verdict.detail)], ["bad_signature", true]);
});

test("an end under another game's id is caught", async () => {
  const seal = { ...end.seal, game_id: "f".repeat(32) };
  assert.equal(await reasonFor({ end: house.signAsItIs({ ...end, seal }) }), "end_mismatch");
});

test("a false winner is caught", async () => {
  const result = { ...end.result, winner_seat: 1 - end.result.winner_seat };
  assert.equal(await reasonFor({ end: house.sign({ ...end, result }) }), "end_mismatch");
});
