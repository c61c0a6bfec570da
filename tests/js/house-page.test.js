// The house's page, less its DOM, against honest houses and others.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { Game } from "../../service/web/verify/rules.js";
import { STAKES, setUp } from "./phones.js";

// The house serves the service's folder beside its own.
const site = mkdtempSync(join(tmpdir(), "house-"));
cpSync("examples/house/static", join(site, "static"), { recursive: true });
symlinkSync(resolve("service/web/verify"), join(site, "verify"));
writeFileSync(join(site, "package.json"), '{"type": "module"}');
const { Phone, Refused } = await import(join(site, "static/phone.js"));
const { cardOf } = await import(join(site, "static/card.js"));
const { describeEntry, describeMoves, describeOffer, noticeOf, patternIn } = await import(
  join(site, "static/sentences.js")
);
rmSync(site, { recursive: true });

const TERMS = { rules: { variant: "classic" }, stakes: STAKES, chips: 3 };
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

/** Ana's phone. Each look is the page after a reload. */
function sitting(context, terms = TERMS) {
  const { house, items } = setUp(context);
  context.mock.timers.enable({ apis: ["Date"] });
  const storage = { getItem: (name) => items.get(name) ?? null, setItem: items.set.bind(items) };
  const view = { waiting: [], is_waiting: false, is_service_up: true, terms, refunded: [] };
  const table = { house, items, view, failures: {} };
  async function call(path, body) {
    if (path === "sit") table.hash = body.seed_hash;
    if (table.failures[path]) throw table.failures[path];
    if (path === "terms") return { publicKey: [house.publicKey] };
    if (path === "seed") [table.seed, view.has_seed] = [body.seed, !table.deniesSeed];
    if (path === "sit" || path === "stand") view.is_waiting = path === "sit";
    return structuredClone(view);
  }
  const phone = () => new Phone(call, { storage, page: "https://example.com/verify/" });
  table.sit = async () => {
    const opened = phone();
    await opened.ask("table");
    await opened.sit("Ana", terms);
  };
  table.deal = (more) => {
    const start = house.start(table.hash, { ...terms, ...more });
    const update = { state: start, events: [], next: { action: "reveal" } };
    Object.assign(view, { start, update, seat: 1, has_seed: false, is_waiting: false });
    table.seed = undefined;
  };
  table.end = (state) => Object.assign(view, { update: { state, events: [] }, link: "verify/#x" });
  table.callOff = (seeds) => {
    const game = new Game(view.start, []);
    game.callOff(seeds);
    table.end(house.sign(game.state));
  };
  table.look = async (path = "table") => {
    const opened = phone();
    const first = await opened.ask(path);
    const scene = (await opened.giveSeed(first)) ?? first;
    const card = cardOf(scene);
    const says = plain([card?.headline, ...(card?.details ?? [])].join(" "));
    const history = scene.history.games.map((game) => describeEntry(game, scene));
    return {
      ...card,
      says,
      history,
      notice: noticeOf(scene),
      pattern: plain(patternIn(scene.history, 0)),
    };
  };
  return table;
}

test("the seed goes with no tap, and the end is checked", async (t) => {
  const table = sitting(t);
  await table.sit();
  table.deal();
  table.view.terms = { ...TERMS, chips: 9 };
  table.view.awaited_seats = [0, 1];
  assert.match((await table.look()).says, /^Waiting for House /);
  const end = (await table.house.play(table.view.start, table.seed)).at(-1);
  table.end(table.house.sign({ ...end, pot: 77 }));
  assert.match((await table.look()).says, /^This game is not valid/);
  table.end(end);
  const { tone, says, mayRoll } = await table.look();
  assert.deepEqual([tone, mayRoll], ["valid", undefined]);
  assert.match(says, end.result.winner_seat ? /You win.*\+\$2.85/ : /House wins.*-\$3.00/);
});

for (const [name, more, said] of [
  ["another price", { stakes: { ...STAKES, chip_value: 101 } }, /terms that you agreed to/],
  ["unequal buy-ins", { own: { chips: 1 } }, /buy-ins are unequal/],
  ["a chosen first seat", { opening: undefined }, /chose who starts/],
  ["leaving", { seal: { allow_leaving: true } }, /taken out/],
])
  test(`a start with ${name} gets no seed, and the page says why to the end`, async (t) => {
    const table = sitting(t);
    await table.sit();
    table.deal(more);
    for (const ending of [/will be called off/, /stake came back/]) {
      const { tone, says } = await table.look();
      assert.deepEqual([tone, said.test(says), ending.test(says)], ["invalid", true, true]);
      assert.equal(table.seed, undefined);
      table.callOff();
    }
  });

test("a warning that the lobby showed does not keep the seed back", async (t) => {
  const terms = { ...TERMS, rules: { variant: "wild" }, allow_leaving: true };
  const table = sitting(t, terms);
  assert.match(describeOffer(terms, 2).join(" "), /\$3.00.*\$5.85.*taken out.*has choices/);
  await table.sit();
  table.deal({ seal: { allow_leaving: true } });
  await table.look();
  assert.ok(table.seed);
});

test("a second game from one seed is refused, and so is a state that is not signed", async (t) => {
  const table = sitting(t);
  await table.sit();
  table.deal();
  await table.look();
  const [state] = await table.house.play(table.view.start, table.seed);
  table.view.update = { state: { ...state, pot: 5 }, next: { action: "roll", seat: 1 } };
  const { says, mayRoll } = await table.look();
  assert.deepEqual([/refuses.*not signed/.test(says), mayRoll], [true, undefined]);
  table.deal();
  assert.match((await table.look()).says, /refuses.*a second game from your seed/);
  assert.equal(table.seed, undefined);
});

for (const way of ["stood up", "lapsed", "was refused"])
  test(`a seat that ${way} cannot be dealt later`, async (t) => {
    const table = sitting(t);
    if (way === "was refused") table.failures.sit = new Refused("No.");
    await table.sit().catch((error) => assert.equal(error.message, "No."));
    table.view.is_waiting = false;
    assert.equal((await table.look(way === "stood up" ? "stand" : "table")).notice, "");
    if (way === "lapsed") {
      t.mock.timers.tick(25_000);
      assert.equal((await table.look()).notice, "You are not seated. Sit down to play.");
    }
    table.deal();
    assert.deepEqual([(await table.look()).tone, table.seed], ["unchecked", undefined]);
  });

test("a seat whose answer was lost still stands", async (t) => {
  const table = sitting(t);
  table.failures.sit = new Error("Lost.");
  await assert.rejects(table.sit());
  table.deal();
  await table.look();
  assert.ok(table.seed);
});

test("only a house that took the seed is accused, and every such game is counted", async (t) => {
  const table = sitting(t);
  for (const isTaken of [false, true, false]) {
    await table.sit();
    table.deal();
    table.failures.seed = !isTaken && new Error("Lost.");
    await table.look().catch((error) => assert.equal(error.message, "Lost."));
    table.callOff();
    const { tone, says } = await table.look();
    assert.equal(tone, isTaken ? "invalid" : "called-off");
    assert.match(
      says,
      isTaken ? /says that your seed never came/ : /No seed came in time from Ana .you/,
    );
    assert.match(says, /Your stake came back/);
  }
  assert.match((await table.look()).pattern, /^3 of your 3 games here were called off/);
});

test("the phone believes its own request, whatever the house says of the seed", async (t) => {
  const table = sitting(t);
  for (const has_seed of [false, true]) {
    await table.sit();
    table.deal();
    [table.view.has_seed, table.deniesSeed] = [has_seed, !has_seed];
    await table.look();
    assert.ok(table.seed);
    table.callOff();
    const { says, history } = await table.look();
    assert.match(says, /says that your seed never came But it took that seed/);
    assert.match(history[0], /though the house had taken yours/);
  }
});

test("a seat that is gone is blamed on nothing that the phone does not know", async (t) => {
  const table = sitting(t);
  await table.sit();
  Object.assign(table.view, { is_waiting: false, terms: { ...TERMS, chips: 9 } });
  t.mock.timers.tick(25_000);
  assert.match((await table.look()).notice, /^The terms have changed. You are not seated/);
});

test("someone whose Stand up comes after the deal is told that they are in the game", async (t) => {
  const table = sitting(t);
  await table.sit();
  table.deal();
  assert.match((await table.look("stand")).says, /you are in this game/);
  const [state] = await table.house.play(table.view.start, table.seed);
  table.view.update = { state, next: { action: "roll", seat: 0 } };
  assert.match((await table.look()).says, /you are in this game/);
});

test("a stuck game is told", () => {
  assert.match(
    noticeOf({ view: { start: {}, is_stuck: true, is_service_up: true } }),
    /cannot move/,
  );
  assert.match(describeOffer(TERMS, 2).join(" "), /Keep this page open until the game begins/);
});

test("a game that is called off in play is the house's doing, and who would have won is kept", async (t) => {
  const table = sitting(t);
  const wanted = [];
  while (new Set(wanted).size < 2) {
    await table.sit();
    table.deal();
    await table.look();
    const states = await table.house.play(table.view.start, table.seed);
    wanted.unshift(states.at(-1).result.winner_seat === 1);
    table.end(table.house.callOff(states[0]));
    const { says, pattern, history } = await table.look();
    assert.match(says, /Only the house can call off a game in play/);
    assert.match(pattern, new RegExp(`^The house called off ${wanted.length} of .* to come.$`));
    assert.deepEqual(
      history.map((line) => line.endsWith("you would have won")),
      wanted,
    );
  }
});

test("who gave no seed is named calmly, and so is a pattern", async (t) => {
  const table = sitting(t);
  for (const pattern of [/^$/, /^$/, /^Cy gave no seed in 3 of your games. A poor/]) {
    await table.sit();
    table.deal({ own: { name: "Cy", seed_hash: "0".repeat(64) } });
    await table.look();
    table.callOff([undefined, table.seed]);
    const seen = await table.look();
    assert.deepEqual([seen.tone, /in time from Cy\./.test(seen.says)], ["called-off", true]);
    assert.match(seen.pattern, pattern);
  }
});

test("a lost account is told, and a lost copy still gets the winner and the link", async (t) => {
  const table = sitting(t);
  await table.sit();
  table.deal();
  await table.look();
  const { start } = table.view;
  Object.assign(table.view, { start: undefined, update: undefined });
  const { tone, notice } = await table.look();
  assert.deepEqual([tone, /account is gone/.test(notice)], [undefined, true]);
  table.view.start = start;
  table.end((await table.house.play(start, table.seed)).at(-1));
  table.items.clear();
  const { says, link } = await table.look();
  assert.deepEqual([/^(You win|House wins), says the house/.test(says), link], [true, "verify/#x"]);
});

test("a move is told with what it did", () => {
  const events = [
    { type: "rolled", step: 4, seat: 0, faces: ["left", "center"] },
    { type: "chips_moved", step: 4, from_seat: 0, to_seat: 1, chips: 1 },
    { type: "chips_moved", step: 4, from_seat: 0, chips: 1 },
    { type: "added_later", step: 5 },
  ];
  const line = "Al rolls left, center. A chip goes from Al to Bo. A chip goes from Al to the pot.";
  assert.deepEqual([...describeMoves(events, ["Al", "Bo"])], [[4, line]]);
});

function sceneOf(release) {
  const recorded = JSON.parse(readFileSync(`tests/released/${release}/house-page.json`, "utf8"));
  const items = new Map(Object.entries(recorded.storage));
  const storage = { getItem: (name) => items.get(name) ?? null, setItem: items.set.bind(items) };
  const call = async (path) => (path === "table" ? recorded.table : recorded);
  return new Phone(call, { storage }).ask("table");
}

test("a seat that release 2.1.0's page took still gives its seed", async () => {
  assert.match((await sceneOf("2.1.0")).findings.seed, /^[0-9a-f]{64}$/);
});

test("release 2.2.0's page still knows which game its player would have won", async () => {
  const scene = await sceneOf("2.2.0");
  const lines = scene.history.games.map((game) => describeEntry(game, scene));
  assert.deepEqual([lines.length, lines.filter((x) => /would have won/.test(x))], [6, [lines[1]]]);
});
