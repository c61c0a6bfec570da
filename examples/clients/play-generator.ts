// Plays three games through openapi-generator's `typescript-fetch` client. See docs/clients.md.
import { createHash, randomBytes } from "node:crypto";
import { Configuration, FairnessApi, GamesApi } from "./lcr";
import type { NewGameRequest, State, Update } from "./lcr";

const settings = new Configuration({ basePath: process.argv[2] ?? "http://127.0.0.1:8000" });
const games = new GamesApi(settings);
const fairness = new FairnessApi(settings);

async function finish(update: Update, dealerKey?: string): Promise<State> {
  while (update.next) {
    const { state, next } = update;
    const take = next.seats?.slice(0, next.chips);
    update = await (next.action === "take"
      ? games.take({ takeRequest: { state, take, dealerKey } })
      : games.roll({ rollRequest: { state, dealerKey } }));
  }
  return update.state;
}

async function main(): Promise<void> {
  const players = ["Émile Łukasz", "Иван", "太郎", "Sam’s 🎲"].map((name) => ({ name }));
  const open = await finish(await games.createGame({ newGameRequest: { players } }));
  console.log(`players: ${open.players.map(({ name }) => name).join(", ")}`);
  console.log(`open game: seat ${open.result?.winnerSeat} wins`);

  const seed = randomBytes(32).toString("hex");
  const dealerKey = randomBytes(32).toString("hex");
  const seedHash = createHash("sha256").update(seed).digest("hex");
  const newGameRequest: NewGameRequest = {
    players: [{ ...players[0], seedHash }, ...players.slice(1)],
    rules: { variant: "wild", threeWilds: "take_pot" },
    stakes: { chipValue: 1_000_000_000_000, currency: "coins", feeBasisPoints: 250 },
    sealed: true,
    receipts: true,
    allowLeaving: true,
    dealerKey,
  };
  const { state: start } = await games.createGame({ newGameRequest });
  const seeds = [{ seat: 0, seed }];
  const begun = await fairness.reveal({ revealRequest: { state: start, seeds, dealerKey } });
  const left = await games.leave({ leaveRequest: { state: begun.state, seat: 3, dealerKey } });
  const end = await finish(left, dealerKey);
  const { keys } = await fairness.listPublicKeys({ publicKeysRequest: { dealerKey } });
  const verifyRequest = { start, end, publicKey: keys[0].publicKey, seen: begun.state };
  const { reason = "verified", fee } = await fairness.verify({ verifyRequest });
  console.log(`game with receipts: seat ${end.result?.winnerSeat} wins, ${reason}, fee ${fee}`);

  const { state } = await games.createGame({ newGameRequest });
  const calledOff = await games.voidGame({ voidRequest: { state, dealerKey } });
  const refund = calledOff.payouts?.[0].paidOut;
  console.log(`${calledOff.state.noWinner} game: seat 0 gets back ${refund}`);
}

main();
