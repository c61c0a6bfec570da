// Plays an open game and a sealed one through generated types. See docs/clients.md.
import { createHash, randomBytes } from "node:crypto";
import createClient from "openapi-fetch";
import type { components, paths } from "./lcr.js";

type Update = components["schemas"]["Update"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

async function ok<T>(call: Promise<{ data?: T; error?: components["schemas"]["Problem"] }>) {
  const { data, error } = await call;
  if (!data) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

async function finish(update: Update, dealer_key?: string) {
  const takes: components["schemas"]["RecordedTake"][] = [];
  while (update.next) {
    const { state, next } = update;
    if (next.action === "take") {
      const take = (next.seats ?? []).slice(0, next.chips);
      takes.push({ step: state.step, take });
      update = await ok(api.POST("/v1/games/take", { body: { state, take, dealer_key } }));
    } else {
      update = await ok(api.POST("/v1/games/roll", { body: { state, dealer_key } }));
    }
  }
  return { end: update.state, takes };
}

const others = [{ name: "Ben" }, { name: "Cy" }];
const open = await ok(api.POST("/v1/games", { body: { players: [{ name: "Zoë 🎲" }, ...others] } }));
console.log(`open game: seat ${(await finish(open)).end.result?.winner_seat} wins`);

const seed = randomBytes(32).toString("hex");
const dealer_key = randomBytes(32).toString("hex");
const { state: start } = await ok(
  api.POST("/v1/games", {
    body: {
      players: [{ name: "Zoë 🎲", seed_hash: createHash("sha256").update(seed).digest("hex") }, ...others],
      rules: { variant: "wild", three_wilds: "take_pot" },
      stakes: { chip_value: 1_000_000_000_000, currency: "coins" },
      sealed: true,
      dealer_key,
    },
  }),
);
const seeds = [{ seat: 0, seed }];
const begun = await ok(api.POST("/v1/games/reveal", { body: { state: start, seeds, dealer_key } }));
const { end, takes } = await finish(begun, dealer_key);
const verdict = await ok(api.POST("/v1/games/verify", { body: { start, end, takes } }));
console.log(`sealed game: seat ${end.result?.winner_seat} wins, ${verdict.reason ?? "verified"}`);
