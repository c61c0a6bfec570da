// What `player.js` stored in each release, against a real service. Never record one again.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Player } from "../../service/web/verify/player.js";

const folder = new URL("../released/", import.meta.url);
const fileOf = (release) => new URL(`${release}/player.json`, folder);
const releases = readdirSync(folder).filter((release) => existsSync(fileOf(release)));
assert.ok(releases.length);

for (const release of releases) {
  test(`a player of ${release} keeps their history, their game and their promise`, async () => {
    const recorded = JSON.parse(readFileSync(fileOf(release), "utf8"));
    const items = new Map(Object.entries(recorded.storage));
    const storage = {
      getItem: (name) => items.get(name) ?? null,
      setItem: (name, text) => items.set(name, text),
    };
    const player = new Player({ publicKey: recorded.publicKey, storage });
    const history = await player.history();
    assert.deepEqual({ ...history, ...recorded.counts }, history);
    assert.ok((await player.finish(recorded.endOfUnfinished)).valid);
    const { seat } = await player.accept(recorded.startOfPromised, { stakes: recorded.stakes });
    assert.equal(seat, 1);
    const { games } = await player.history();
    assert.deepEqual(
      games.slice(1).map(({ id }) => id),
      history.games.map(({ id }) => id),
    );
  });
}
