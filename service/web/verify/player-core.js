// The player's side of a sealed game with receipts. `player.js` and the npm package both export it.
import { isSignedBy, sha256 } from "./crypto.js";
import { historyOf } from "./history.js";
import { keyOf, read, write } from "./keeping.js";
import { readKey } from "./keys.js";
import { platform } from "./platform.js";
import { canonical, readOwnState } from "./record.js";
import { Refusal, orRefuse } from "./refusal.js";
import { isStart, otherTerm, warningsOf } from "./start.js";
import { announce, inTurn, whenCurrent } from "./turns.js";
import { verify } from "./verdict.js";

/** @import { Game, Kept, Outcome, Store } from "./keeping.js" */
/** @import { RefusalCode } from "./refusal.js" */
/** @import { Terms } from "./start.js" */

/**
 * @typedef {object} Options
 * @property {string | readonly string[]} publicKey Each key that the house has published.
 * @property {Store} [storage] By default, `localStorage`.
 * @property {string} [page] Where links lead.
 *
 * @typedef {Api["State"] | {state: Api["State"]}} Given A state, or the Update that it came in.
 */

const NO_REPLAY =
  "The house gives this game an end that cannot be replayed, such as one past 20,000 moves. Ask the house about it.";

export class Player {
  #keys;
  #storage;
  #page;

  /** @param {Options} options */
  constructor({ publicKey, storage, page }) {
    this.#keys = [...new Set([publicKey ?? []].flat().map(readKey))];
    if (!this.#keys.length) throw new TypeError("`publicKey` must name at least one key.");
    // Where storage is blocked, even naming `localStorage` throws.
    this.#storage = () => storage ?? localStorage;
    this.#page = page;
  }

  /** Makes and stores a fresh seed, and gives its hash. */
  async promise() {
    // A device that could not accept the game would be blamed for withholding its seed.
    const secret = await orRefuse("unsupported", async () => {
      await platform.requireEd25519();
      const bytes = crypto.getRandomValues(new Uint8Array(32));
      const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
      return { seed, hash: await sha256(seed) };
    });
    await this.#change((kept) => void kept.promised.push(secret));
    return secret.hash;
  }

  /**
   * Checks and stores a game's first state. Only then does it give up the seed.
   * @param {Given} given
   * @param {Terms} [agreed]
   */
  async accept(given, agreed = {}) {
    const start = await this.#signed(await stateIn(given, "bad_start"));
    if (!isStart(start)) throw new Refusal("bad_start");
    const { secret, seat } = await this.#change((kept) => {
      const again = kept.games.find((game) => canonical(game.start) === canonical(start));
      const game = again ?? claim(kept, start);
      const term = otherTerm(start, game.seat, agreed ?? {});
      if (term) throw new Refusal("other_terms", term);
      if (!again) kept.games.push(game);
      kept.promised = kept.promised.filter(({ hash }) => hash !== game.secret.hash);
      return game;
    });
    return { seed: secret.seed, seat, warnings: warningsOf(start) };
  }

  /**
   * Keeps the state with the highest step, which a backdated ending would contradict.
   * @param {Given} given
   */
  async see(given) {
    // All of it is in turn, so that a `finish` which is called next cannot overtake it.
    await this.#change(async (kept) => {
      const state = await this.#signed(await stateIn(given, "bad_signature"));
      const game = this.#gameOf(kept, state);
      if (keyOf(game) !== state.seal?.public_key) throw new Refusal("bad_signature");
      if (state.step > game.seen.step) game.seen = state;
      return game;
    });
  }

  /**
   * The verdict on a game's last state, from this player's own start and latest state.
   * @param {Given} given
   * @returns {Promise<Api["Verdict"]>}
   */
  async finish(given) {
    return this.#withKept(async (kept) => {
      const end = await stateIn(given, "bad_signature");
      const game = this.#gameOf(kept, end);
      const verdict = await verdictOn(game, end);
      noteEnd(game, end, verdict);
      await this.#keep(kept, game);
      return verdict;
    });
  }

  /** Counts every game whose seed was given up. `games` has those still kept, the newest first. */
  async history() {
    return historyOf(await this.#read(), this.#keys, this.#page);
  }

  /** @param {Api["State"]} state */
  async #signed(state) {
    const key = this.#keys.find((each) => each === state.seal?.public_key);
    if (key && (await orRefuse("unsupported", () => isSignedBy(state, key)))) return state;
    throw new Refusal("bad_signature");
  }

  /** @type {(kept: Kept, state: Api["State"]) => Game} */
  #gameOf = ({ games }, state) => {
    const game = games.find(({ start }) => isOneGame(start, state));
    if (!game || !this.#keys.includes(keyOf(game))) throw new Refusal("other_game");
    return game;
  };

  /**
   * @template T
   * @param {(kept: Kept) => Promise<T>} use No other call reads or writes until it is done.
   */
  #withKept(use) {
    const current = () => whenCurrent(() => read(this.#storage(), this.#keys));
    return orRefuse("not_stored", () => inTurn(async () => use(await current())));
  }

  #read() {
    return this.#withKept(async (kept) => kept);
  }

  /**
   * @template {Game | undefined} T
   * @param {(kept: Kept) => T | Promise<T>} edit It gives the game that it changed, if any.
   */
  #change(edit) {
    return this.#withKept(async (kept) => {
      const game = await edit(kept);
      await this.#keep(kept, game);
      return game;
    });
  }

  /**
   * @param {Kept} kept
   * @param {Game} [game]
   */
  async #keep(kept, game) {
    await write(this.#storage(), kept, game);
    await announce(kept.revision);
  }
}

/** @type {(given: unknown, code: RefusalCode) => Promise<Api["State"]>} */
const stateIn = (given, code) => orRefuse(code, () => readOwnState(given, "This", "state"));

/**
 * The game that `start` begins, if exactly one of its seats holds a seed that is still unspent.
 * @type {(kept: Kept, start: Api["State"]) => Game}
 */
function claim({ promised, games }, start) {
  const hashes = start.players.map(({ seed_hash }) => seed_hash);
  if (games.some(({ secret }) => hashes.includes(secret.hash))) throw new Refusal("seed_used");
  const own = hashes.flatMap((hash, seat) =>
    promised.filter((secret) => secret.hash === hash).map((secret) => ({ secret, seat })),
  );
  if (!own.length) throw new Refusal("not_my_hash");
  // With two seats, the house could say afterwards that the one that lost was the player's.
  if (own.length > 1 || games.some((game) => isOneGame(game.start, start)))
    throw new Refusal("bad_start");
  return { ...own[0], date: new Date().toISOString(), start, seen: start, outcome: "unfinished" };
}

/** @type {(one: Api["State"], other: Api["State"]) => boolean} */
const isOneGame = (one, other) => one.seal?.game_id === other.seal?.game_id;

/** @type {(game: Game, end: Api["State"]) => Promise<Api["Verdict"]>} */
async function verdictOn(game, end) {
  await orRefuse("unsupported", platform.requireEd25519);
  const record = { start: game.start, end, seen: game.seen, public_key: keyOf(game) };
  try {
    return JSON.parse(JSON.stringify(await verify(record)));
  } catch (cause) {
    // The device has its tools, so it is this end that cannot be replayed.
    throw new Refusal("other_game", cause, NO_REPLAY);
  }
}

/** @type {(game: Game, end: Api["State"], verdict: Api["Verdict"]) => void} */
function noteEnd(game, end, { signed_by, valid }) {
  if (game.outcome !== "unfinished" || !signed_by) return;
  if (end.phase === "finished") game.end = end;
  if (!valid) return;
  game.outcome = outcomeOf(end, game.seat);
  game.seen = end;
}

/** @type {(end: Api["State"], seat: number) => Outcome} */
function outcomeOf({ no_winner, result }, seat) {
  if (no_winner === "void") return "calledOff";
  return result?.winner_seat === seat ? "won" : "lost";
}
