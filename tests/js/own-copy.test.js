// The page at /verify holds a link to what a `Player` on the same site has kept.
import assert from "node:assert/strict";
import { test } from "node:test";
import { headline } from "../../service/web/verify/headline.js";
import {
  aboutTheMessage,
  ownCopyOf,
  verifyWithBoth,
  withOwnCopy,
} from "../../service/web/verify/own-copy.js";
import { verify } from "../../service/web/verify/verdict.js";
import { STAKES, setUp } from "./phones.js";

test("a link whose start differs from the phone's copy is checked against the copy, and is not green", async (t) => {
  const { house, storage, sitDown } = setUp(t);
  globalThis.localStorage = storage;
  const { start, seed } = await sitDown();
  const end = (await house.play(start, seed)).at(-1);
  const titleOf = async (given) => {
    const own = withOwnCopy({ typedKeys: [] }, await ownCopyOf(given.start));
    assert.deepEqual(own.start, start);
    Object.assign(own, { key: own.typedKeys[0] }, aboutTheMessage("", given, own.start));
    const record = { ...given, start: own.start };
    return headline(record, await verify(record), own, ["House", "Ana"]).slice(0, 2);
  };
  assert.deepEqual(await titleOf({ start, end }), ["valid", "This game is valid"]);
  const differs = ["doubtful", "This link differs from your own copy"];
  assert.deepEqual(
    await titleOf({ start: house.sign({ ...start, stakes: STAKES }), end }),
    differs,
  );
  // A second game that the house has made from the same seed.
  const second = house.start(start.players[1].seed_hash);
  assert.deepEqual(await titleOf({ start: second, end }), differs);
});

test("a link's latest state is checked beside the phone's own", async (t) => {
  const { house, sitDown } = setUp(t);
  const { start, seed } = await sitDown();
  const states = await house.play(start, seed);
  const titleOf = async (end, seen) => {
    const own = { key: house.publicKey };
    const found = await verifyWithBoth({ start, end, seen: states[0] }, { start, end, seen });
    const { record, verdict, hasOtherSeen } = found;
    return headline(record, verdict, { ...own, hasOtherSeen }, ["House", "Ana"])[1];
  };
  for (const honest of [undefined, states[0], states[2]])
    assert.equal(await titleOf(states.at(-1), honest), "This game is valid");
  for (const state of states.slice(0, 2)) {
    const edited = { ...state, stakes: { ...STAKES, chip_value: 100_000 } };
    assert.equal(await titleOf(states.at(-1), edited), "This link differs from your own copy");
  }
  const backdated = house.callOff(states[0]);
  assert.equal(await titleOf(backdated, states[3]), "The house has contradicted itself");
});
