import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { readText } from "../../service/web/verify/input.js";
import { Player, WARNINGS } from "../../service/web/verify/player.js";
import { readRecord } from "../../service/web/verify/record.js";
import { verify } from "../../service/web/verify/verdict.js";
import { House } from "./house.js";
import { STAKES, refused, setUp } from "./phones.js";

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

test("a state that is seen just before the end is asked for still counts against it", async (t) => {
  const { house, phone, sitDown } = setUp(t);
  const { start, seed } = await sitDown();
  const [, first, second] = await house.play(start, seed);
  const [, verdict] = await Promise.all([
    phone().see(second),
    phone().finish(house.callOff(first)),
  ]);
  assert.equal(verdict.reason, "seen_mismatch");
});

test("through a rotation, each listed key serves, and so does an earlier promise", async (t) => {
  const { house, phone, sitDown } = setUp(t);
  const next = new House(100);
  const [old, hash] = [await sitDown(), await phone().promise()];
  const both = () => phone([next.publicKey, house.publicKey]);
  await refused(phone().accept(next.start(hash)), "bad_signature");
  const start = next.start(hash);
  await both().accept(start);
  await refused(both().accept(house.start(hash)), "seed_used");
  const underTheOtherKey = { ...old.start.seal, public_key: next.publicKey };
  await refused(both().see(next.sign({ ...old.start, seal: underTheOtherKey })), "bad_signature");
  await refused(phone().finish(next.callOff(start)), "other_game");
  for (const end of [house.callOff(old.start), next.callOff(start)])
    assert.ok((await both().finish(end)).valid);
  assert.deepEqual(
    [(await both().history()).calledOff, (await phone().history()).calledOff],
    [2, 1],
  );
});

test("a device that could not play a game through refuses before it promises", async (t) => {
  const { phone, items } = setUp(t);
  for (const [tool, name] of [
    [crypto.subtle, "importKey"],
    [crypto, "getRandomValues"],
  ]) {
    const broken = t.mock.method(tool, name, () => {
      if (tool === crypto) throw new TypeError("not a function");
      return Promise.reject(new Error("Unrecognized name"));
    });
    await refused(phone().promise(), "unsupported");
    broken.mock.restore();
  }
  assert.equal(items.size, 0);
});

test("an entry has the date, the others and the net, and says when this seat was blamed", async (t) => {
  const { house, phone, storage } = setUp(t);
  t.mock.timers.enable({ apis: ["Date"], now: Date.parse("2026-03-01T20:00:00Z") });
  const ends = [];
  for (const endOf of [
    async (start, seed) => (await house.play(start, seed)).at(-1),
    async (start, seed) => house.callOff((await house.play(start, seed))[1]),
    (start) => house.callOff(start),
    async (start, seed) => house.sign({ ...(await house.play(start, seed)).at(-1), pot: 77 }),
  ]) {
    const start = house.start(await phone().promise(), { stakes: STAKES });
    ends.unshift(await endOf(start, (await phone().accept(start, { stakes: STAKES })).seed));
    await phone().finish(ends[0]);
  }
  const { games } = await new Player({ publicKey: house.publicKey, storage }).history();
  const same = { seat: 1, others: ["House"], currency: "USD", date: "2026-03-01T20:00:00.000Z" };
  const isWon = ends[3].result.winner_seat === 1;
  const wanted = [
    { outcome: "unfinished", blamed: false },
    { outcome: "calledOff", blamed: true, missing: ["Ana"], net: 0 },
    { outcome: "calledOff", blamed: false, net: 0 },
    { outcome: isWon ? "won" : "lost", blamed: false, net: isWon ? 285 : -300 },
  ];
  assert.deepEqual(
    games,
    wanted.map((own, n) => ({ id: ends[n].seal.game_id, ...same, ...own })),
  );
});

test("an end that cannot be replayed is put down to the house, and not to the device", async (t) => {
  const { house, phone, sitDown, counts } = setUp(t);
  const { start, seed } = await sitDown();
  const end = (await house.play(start, seed)).at(-1);
  const endless = house.sign({ ...end, step: Number.MAX_SAFE_INTEGER });
  await assert.rejects(phone().finish(endless), {
    code: "other_game",
    message: /^The house gives/,
  });
  assert.deepEqual(await counts(), [0, 0, 0, 1]);
  t.mock.method(crypto.subtle, "importKey", () => Promise.reject(new Error("Unrecognized name")));
  await refused(phone().finish(end), "unsupported");
});
