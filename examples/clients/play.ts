// Plays three games through generated types. See docs/clients.md.
import { createHash, randomBytes } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./lcr.js";

type Update = components["schemas"]["Update"];
type Next = NonNullable<Update["next"]>;
type Take = Next & { action: "take"; seats: number[]; chips: number };

const isTake = (next: Next): next is Take => next.action === "take";

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

async function ok<T>(call: Promise<{ data?: T; error?: components["schemas"]["Problem"] }>) {
  const { data, error } = await call;
  if (!data) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

async function finish(update: Update, dealer_key?: string) {
  while (update.next) {
    const { state, next } = update;
    if (isTake(next)) {
      const take = next.seats.slice(0, next.chips);
      update = await ok(api.POST("/v1/games/take", { body: { state, take, dealer_key } }));
    } else {
      update = await ok(api.POST("/v1/games/roll", { body: { state, dealer_key } }));
    }
  }
  return update.state;
}

const players = ["Émile Łukasz", "Иван", "太郎", "Sam’s 🎲"].map((name) => ({ name }));
const open = await finish(await ok(api.POST("/v1/games", { body: { players } })));
console.log(`players: ${open.players.map(({ name }) => name).join(", ")}`);
console.log(`open game: seat ${open.result?.winner_seat} wins`);

const seed = randomBytes(32).toString("hex");
const dealer_key = randomBytes(32).toString("hex");
const setup: components["schemas"]["NewGameRequest"] = {
  players: [{ ...players[0], seed_hash: createHash("sha256").update(seed).digest("hex") }, ...players.slice(1)],
  rules: { variant: "wild", three_wilds: "take_pot" },
  stakes: { chip_value: 1_000_000_000_000, currency: "coins", fee_basis_points: 250 },
  sealed: true,
  receipts: true,
  allow_leaving: true,
  dealer_key,
};
const { state: start } = await ok(api.POST("/v1/games", { body: setup }));
const seeds = [{ seat: 0, seed }];
const begun = await ok(api.POST("/v1/games/reveal", { body: { state: start, seeds, dealer_key } }));
const left = await ok(api.POST("/v1/games/leave", { body: { state: begun.state, seat: 3, dealer_key } }));
const end = await finish(left, dealer_key);
const { keys } = await ok(api.POST("/v1/public-keys", { body: { dealer_key } }));
const record = { start, end, public_key: keys[0].public_key, seen: begun.state };
const verdict = await ok(api.POST("/v1/games/verify", { body: record }));
console.log(`game with receipts: seat ${end.result?.winner_seat} wins, ${verdict.reason ?? "verified"}, fee ${verdict.fee}`);

const { state } = await ok(api.POST("/v1/games", { body: setup }));
const calledOff = await ok(api.POST("/v1/games/void", { body: { state, dealer_key } }));
console.log(`${calledOff.state.no_winner} game: seat 0 gets back ${calledOff.payouts?.[0].paid_out}`);
