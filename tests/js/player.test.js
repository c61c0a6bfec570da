import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { readText } from "../../service/web/verify/input.js";
import { MOST_GAMES } from "../../service/web/verify/keeping.js";
import { Player, WARNINGS } from "../../service/web/verify/player.js";
import { readRecord } from "../../service/web/verify/record.js";
import { verify } from "../../service/web/verify/verdict.js";
import { House } from "./house.js";
import { seeded } from "./support.js";

const STAKES = { chip_value: 100, currency: "USD", fee_basis_points: 250 };
const refused = (promise, code) => assert.rejects(promise, { code, message: /^[A-Z].*\.$/ });

/** Each call of `phone` is the page after a reload. Its seeds are the same in every run. */
function setUp(context) {
  const [house, items, random] = [new House(), new Map(), seeded(1)];
  context.mock.method(crypto, "getRandomValues", (bytes) => bytes.map(() => random(256)));
  const storage = {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, text) => items.set(name, text),
  };
  const phone = (publicKey = house.publicKey) => new Player({ publicKey, storage });
  const sitDown = async () => {
    const start = house.start(await phone().promise());
    return { start, ...(await phone().accept(start)) };
  };
  const counts = async () => {
    const { won, lost, calledOff, unfinished } = await phone().history();
    return [won, lost, calledOff, unfinished];
  };
  return { house, storage, phone, sitDown, counts };
}

test("honest games are valid through a reload at every step, and are counted with their links", async (t) => {
  const { house, phone, counts } = setUp(t);
  const outcomes = [];
  for (let game = 0; game < 6; game++) {
    const hash = await phone().promise();
    const start = house.start(hash, { stakes: STAKES });
    const { seed, ...rest } = await phone().accept(start, { stakes: STAKES });
    assert.deepEqual(
      [createHash("sha256").update(seed).digest("hex"), rest],
      [hash, { seat: 1, warnings: [] }],
    );
    assert.equal((await phone().accept({ state: start }, { stakes: STAKES })).seed, seed);
    const states = await house.play(start, seed);
    for (const state of states) await phone().see(state);
    const { valid, payouts } = await phone().finish(states.at(-1));
    assert.ok(valid);
    outcomes.unshift(payouts[1].net > 0 ? "won" : "lost");
  }
  const won = outcomes.filter((outcome) => outcome === "won").length;
  const { games } = await phone().history();
  assert.deepEqual(
    [await counts(), games.map(({ outcome }) => outcome)],
    [[won, 6 - won, 0, 0], outcomes],
  );
  assert.ok(won > 0 && won < 6);
  assert.ok((await verify(readRecord(await readText(games[0].link, "The link")))).valid);
  assert.deepEqual((await phone(new House().publicKey).history()).games, []);
});

test("a second game from one seed is refused, even when both come at once", async (t) => {
  const { house, phone, counts } = setUp(t);
  const hash = await phone().promise();
  const starts = [house.start(hash), house.start(hash)];
  const answers = await Promise.allSettled(starts.map((start) => phone().accept(start)));
  assert.deepEqual(answers.map(({ reason }) => reason?.code).sort(), ["seed_used", undefined]);
  const kept = answers.findIndex(({ value }) => value);
  const [state] = await house.play(starts[1 - kept], answers[kept].value.seed);
  await refused(phone().see(state), "other_game");
  await refused(phone().finish(house.callOff(state)), "other_game");
  const sameId = { seal: { game_id: starts[kept].seal.game_id } };
  await refused(phone().accept(house.start(hash, sameId)), "seed_used");
  await refused(phone().accept(house.start(await phone().promise(), sameId)), "bad_start");
  assert.deepEqual(await counts(), [0, 0, 0, 1]);
});

test("no seed is given for a start that is wrong in any way, and it is still unspent", async (t) => {
  const { house, phone, counts } = setUp(t);
  const hash = await phone().promise();
  const start = house.start(hash, { stakes: STAKES });
  const terms = { stakes: STAKES };
  for (const [code, given, agreed = terms] of [
    ["bad_signature", new House().start(hash, terms)],
    ["bad_signature", { ...start, stakes: { ...STAKES, chip_value: 101 } }],
    ["bad_signature", house.start(hash, { ...terms, seal: { public_key: undefined } })],
    ["bad_start", { hello: 1 }],
    ["bad_start", house.sign({ ...start, step: 1 })],
    ["bad_start", house.sign(start, true)],
    ["bad_start", house.sign({ ...start, opening: { seats: [0], dots: [] } })],
    ["bad_start", house.start(hash, { ...terms, own: { seed_hash: hash } })],
    ["not_my_hash", house.start("0".repeat(64), terms)],
    ["other_terms", start, {}],
    ["other_terms", start, { ...terms, chips: 2 }],
    ["other_terms", start, { ...terms, rules: { variant: "wild" } }],
    ["other_terms", start, { stakes: { ...STAKES, fee_basis_points: 0 } }],
    ["other_terms", start, { stakes: { ...STAKES, fee_cap: 5 } }],
  ]) {
    await refused(phone().accept(given, agreed), code);
  }
  assert.deepEqual(await counts(), [0, 0, 0, 0]);
  assert.ok(
    (await phone().accept(start, { rules: null, stakes: { ...STAKES, fee_cap: null }, chips: 3 }))
      .seed,
  );
  await refused(phone().accept(start), "other_terms");
});

test("terms that favor someone are warned of, and a default may be spelled out", async (t) => {
  const { house, phone } = setUp(t);
  for (const [warning, terms] of Object.entries({
    unequal_buy_ins: { own: { chips: 1 } },
    first_seat_chosen: { opening: undefined },
    leaving_allowed: { seal: { allow_leaving: true } },
    takes_can_be_steered: { rules: { variant: "wild" } },
  })) {
    const rules = terms.rules && { ...terms.rules, three_wilds: "win" };
    const { warnings } = await phone().accept(house.start(await phone().promise(), terms), {
      rules,
    });
    assert.deepEqual([warnings, typeof WARNINGS[warning]], [[warning], "string"]);
  }
});

test("if storage fails or forgets, no seed is given", async (t) => {
  const { house, phone, storage } = setUp(t);
  const start = house.start(await phone().promise());
  for (const setItem of [() => assert.fail("full"), () => {}]) {
    storage.setItem = setItem;
    await refused(phone().accept(start), "not_stored");
    await refused(phone().promise(), "not_stored");
  }
});

test("a backdated void contradicts the highest step seen, and the game stays unfinished", async (t) => {
  const { house, phone, sitDown, counts } = setUp(t);
  const { start, seed } = await sitDown();
  const [begun, first, second] = await house.play(start, seed);
  for (const state of [second, begun]) await phone().see(state);
  await refused(phone().see({ ...second, step: 99 }), "bad_signature");
  assert.equal((await phone().finish(house.callOff(first))).reason, "seen_mismatch");
  const [{ link }] = (await phone().history()).games;
  assert.equal(
    (await verify(readRecord(await readText(link, "The link")))).reason,
    "seen_mismatch",
  );
  assert.deepEqual(await counts(), [0, 0, 0, 1]);
  assert.ok((await phone().finish(house.callOff(second))).valid);
  assert.deepEqual(await counts(), [0, 0, 1, 0]);
});

test("a game that has ended cannot be ended again in another way", async (t) => {
  const { house, phone, sitDown, counts } = setUp(t);
  const { start, seed } = await sitDown();
  const states = await house.play(start, seed);
  await phone().finish(states.at(-1));
  const before = await counts();
  assert.equal((await phone().finish(house.callOff(states.at(-2)))).reason, "seen_mismatch");
  assert.deepEqual(await counts(), before);
});

test("what is kept is bounded, and an unfinished game is the last to go", async (t) => {
  const { house, phone, sitDown, counts } = setUp(t);
  await sitDown();
  const starts = [];
  for (let game = 0; game < MOST_GAMES + 2; game++) {
    starts.push((await sitDown()).start);
    await phone().finish(house.callOff(starts.at(-1)));
  }
  assert.deepEqual(await counts(), [0, 0, MOST_GAMES - 1, 1]);
  await refused(phone().accept(starts[0]), "not_my_hash");
});

test("a game that has an outcome keeps it and its end, whatever is signed later", async (t) => {
  const { house, phone, sitDown } = setUp(t);
  const { start, seed } = await sitDown();
  const end = (await house.play(start, seed)).at(-1);
  await phone().finish(end);
  const before = await phone().history();
  assert.equal((await phone().finish(house.callOff(start))).valid, false);
  assert.deepEqual(await phone().history(), before);
});

test("an end that is not signed changes nothing", async (t) => {
  const { house, phone, sitDown } = setUp(t);
  const { start } = await sitDown();
  const before = await phone().history();
  const verdict = await phone().finish({ ...house.callOff(start), pot: 1 });
  assert.deepEqual([verdict.reason, await phone().history()], ["bad_signature", before]);
});
