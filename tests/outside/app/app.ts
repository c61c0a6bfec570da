// A studio's app. `call` stands for its own backend, and `storage` for AsyncStorage.
import { Player, Refusal, WARNINGS, describeBet, describeTerms } from "left-center-right/player";
import type { PlayerStorage, State, Update } from "left-center-right/player";

type Call = <Answer = Update>(path: string, body: object) => Promise<Answer>;

export async function play(call: Call, storage: PlayerStorage) {
  const { keys } = await call<{ keys: { public_key: string }[] }>("public-keys", {});
  const publicKey = keys.map((key) => key.public_key);
  const player = new Player({ publicKey, storage, page: "https://example.com/verify/" });
  const stakes = { chip_value: 100, currency: "USD" };
  const players = [{ name: "Zoë 🎲", seed_hash: await player.promise() }, { name: "Ben" }];
  const setup = { players, stakes, first_seat: 0, sealed: true, receipts: true };

  let update = await call("games", setup);
  const { seed, seat, warnings } = await player.accept(update, { stakes });
  const words = [...describeTerms(update.state), ...describeBet(update.state, { seat })].join(" ");
  const second = await player.accept(await call("games", setup), { stakes }).catch((error) => {
    if (error instanceof Refusal) return error.code;
  });
  update = await call("games/reveal", { state: update.state, seeds: [{ seat, seed }] });
  while (update.next) {
    await player.see(update.state);
    update = await call("games/roll", { state: update.state });
  }
  const end: State = update.state;
  const { valid, payouts } = await player.finish(end);
  const [{ link, net }] = (await player.history()).games;
  const warned = warnings.map((code) => WARNINGS[code]);
  return { valid, second, warned, words, link, net, paid: payouts?.[seat].net };
}

export function mistakes(player: Player) {
  // @ts-expect-error A number is no state.
  player.finish(42);
  // @ts-expect-error A verdict has no such field.
  player.finish({} as State).then(({ winner }) => winner);
}

Object.assign(globalThis, { play });
