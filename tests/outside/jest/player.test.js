// A studio's test of a sealed game. The guide's recipe for fixed seeds is added to it.
/* global expect, test */
import { Player } from "left-center-right/player";

async function call(path, fields) {
  const body = JSON.stringify({ ...fields, dealer_key: "d".repeat(32) });
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const answer = await (await fetch(`${process.env.API_URL}/v1/${path}`, request)).json();
  expect(answer.detail).toBeUndefined();
  return answer;
}

test("a sealed game is valid", async () => {
  const items = new Map();
  const storage = { getItem: (name) => items.get(name), setItem: items.set.bind(items) };
  const publicKey = (await call("public-keys")).keys.map((key) => key.public_key);
  const player = new Player({ publicKey, storage });
  const players = [{ name: "Ana", seed_hash: await player.promise() }, { name: "Ben" }];
  const start = await call("games", { players, sealed: true, receipts: true });
  const { seat, seed } = await player.accept(start);
  const { state } = await call("games/reveal", { state: start.state, seeds: [{ seat, seed }] });
  expect((await player.finish(await call("games/play", { state }))).valid).toBe(true);
}, 60_000);
