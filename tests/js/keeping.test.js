import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_CHARACTERS, MOST_GAMES } from "../../service/web/verify/keeping.js";
import { Player } from "../../service/web/verify/player.js";
import { refused, setUp } from "./phones.js";

const NAME = "left-center-right player";

test("calls that come at once lose no seed", async (t) => {
  const { house, phone, counts } = setUp(t);
  const hashes = await Promise.all(Array.from({ length: 10 }, () => phone().promise()));
  await Promise.all(hashes.map((hash) => phone().accept(house.start(hash))));
  assert.deepEqual(await counts(), [0, 0, 0, 10]);
});

test("if storage fails or forgets, no seed is given", async (t) => {
  const { house, phone, storage } = setUp(t);
  const start = house.start(await phone().promise());
  for (const setItem of [() => assert.fail("full"), async () => assert.fail("full"), () => {}]) {
    storage.setItem = setItem;
    await refused(phone().accept(start), "not_stored");
    await refused(phone().promise(), "not_stored");
  }
  // Node has no `localStorage`, so naming it throws, as it does where storage is blocked.
  await refused(new Player({ publicKey: house.publicKey }).history(), "not_stored");
});

test("a damaged item is refused by every call, and is not written over", async (t) => {
  const { house, phone, items, sitDown } = setUp(t);
  const { start } = await sitDown();
  const whole = items.get(NAME);
  const kept = JSON.parse(whole);
  const games = [null, { ...kept.games[0], start: {} }, { ...kept.games[0], outcome: "drawn" }];
  const changes = [{ version: 3 }, { games: {} }, { promised: [{}] }, { dropped: { a: {} } }];
  const damaged = [...changes, ...games.map((game) => ({ games: [game] }))].map((change) =>
    JSON.stringify({ ...kept, ...change }),
  );
  for (const name of [NAME, `${NAME} ${house.publicKey}`]) {
    for (const text of ["", "null", "[]", whole.slice(0, -1), '{"version":1}', ...damaged]) {
      items.set(NAME, whole).set(name, text);
      await refused(phone().promise(), "not_stored");
      await refused(phone().history(), "not_stored");
      for (const call of ["accept", "see", "finish"])
        await refused(phone()[call](start), "not_stored");
      assert.equal(items.get(name), text);
    }
  }
});

test("the counts are for all time, and an unfinished game is the last to go", async (t) => {
  const { house, phone, sitDown, counts } = setUp(t);
  await sitDown();
  const starts = [];
  for (let game = 0; game < MOST_GAMES + 2; game++) {
    starts.push((await sitDown()).start);
    await phone().finish(house.callOff(starts.at(-1)));
  }
  const { games } = await phone().history();
  assert.deepEqual(
    [await counts(), games.length, games.at(-1).outcome],
    [[0, 0, MOST_GAMES + 2, 1], MOST_GAMES, "unfinished"],
  );
  await refused(phone().accept(starts[0]), "not_my_hash");
});

test("huge games do not fill the storage, and the latest is always kept", async (t) => {
  const { phone, items, sitDown, counts } = setUp(t);
  const more = Array(98).fill({ name: "n".repeat(64), id: "\0".repeat(128), chips: 3 });
  let latest;
  for (let game = 0; game < 8; game++) latest = await sitDown({ more });
  const { games } = await phone().history();
  assert.ok(items.get(NAME).length <= MOST_CHARACTERS && games.length < 8);
  assert.deepEqual([await counts(), games[0].id], [[0, 0, 0, 8], latest.start.seal.game_id]);
});
