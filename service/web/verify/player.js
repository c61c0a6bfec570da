// The player's side of a sealed game with receipts. What this file exports is stable API.
import { isSignedBy, sha256 } from "./crypto.js";
import { CannotCheck } from "./input.js";
import { read, write } from "./keeping.js";
import { readKey } from "./keys.js";
import { pack } from "./link.js";
import { canonical, readOwnState } from "./record.js";
import { isStart, otherTerm, warningsOf } from "./start.js";
import { verify } from "./verdict.js";

/** @import { Game, Kept, Outcome, Store } from "./keeping.js" */
/** @import { Terms } from "./start.js" */

export { WARNINGS } from "./start.js";

const SENTENCES = {
  bad_signature: "This is not signed by the house’s published key, or it has been changed.",
  bad_start: "This is not a proper start of a game, so your seed stays with you.",
  not_my_hash: "This game does not hold the hash that you gave, so your seed stays with you.",
  seed_used:
    "The house has made a second game from your seed. Do not play it: the first game stands.",
  other_terms: "This game does not have the terms that you agreed to, so your seed stays with you.",
  other_game: "This is not a game that you accepted. The house may have put it in place of yours.",
  not_stored: "This device cannot keep the game, so it is not safe to play here.",
};

/** Its `message` is a sentence for the player. */
export class Refusal extends Error {
  /**
   * @param {keyof typeof SENTENCES} code
   * @param {unknown} [cause]
   */
  constructor(code, cause) {
    super(SENTENCES[code], { cause });
    this.code = code;
  }
}

export class Player {
  #key;
  #storage;
  #page;

  /**
   * @param {object} options
   * @param {string} options.publicKey The key that the house has published.
   * @param {Store} options.storage `localStorage`, or anything as synchronous.
   * @param {string} [options.page] Where links lead. By default, the page beside this file.
   */
  constructor({ publicKey, storage, page = new URL(".", import.meta.url).href }) {
    this.#key = readKey(publicKey);
    this.#storage = storage;
    this.#page = page;
  }

  /** Makes and stores a fresh seed, and gives its hash. */
  async promise() {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const seed = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const hash = await sha256(seed);
    this.#change((kept) => kept.promised.push({ seed, hash }));
    return hash;
  }

  /**
   * Checks and stores a game's first state. Only then does it give up the seed.
   * @param {Api["State"]} given
   * @param {Terms} [agreed]
   */
  async accept(given, agreed = {}) {
    const start = await this.#signed(stateIn(given, "bad_start"));
    if (!isStart(start)) throw new Refusal("bad_start");
    const { secret, seat } = this.#change((kept) => {
      const again = kept.games.find((game) => canonical(game.start) === canonical(start));
      const game = again ?? claim(kept, start);
      const term = otherTerm(start, game.seat, agreed);
      if (term) throw new Refusal("other_terms", term);
      if (!again) kept.games.push(game);
      kept.promised = kept.promised.filter(({ hash }) => hash !== game.secret.hash);
      return game;
    });
    return { seed: secret.seed, seat, warnings: warningsOf(start) };
  }

  /**
   * Keeps the state with the highest step, which a backdated ending would contradict.
   * @param {Api["State"]} given
   */
  async see(given) {
    const state = await this.#signed(stateIn(given, "bad_signature"));
    this.#change((kept) => note(gameOf(kept, state), state));
  }

  /**
   * The verdict on a game's last state, from this player's own start and latest state.
   * @param {Api["State"]} given
   * @returns {Promise<Api["Verdict"]>}
   */
  async finish(given) {
    const end = stateIn(given, "bad_signature");
    const { start, seen } = gameOf(this.#read(), end);
    const verdict = JSON.parse(
      JSON.stringify(await verify({ start, end, seen, public_key: this.#key })),
    );
    this.#change((kept) => {
      const game = gameOf(kept, end);
      if (game.outcome !== "unfinished" || !verdict.signed_by) return;
      if (end.phase === "finished") game.end = end;
      if (!verdict.valid) return;
      game.outcome = outcomeOf(end, game.seat);
      note(game, end);
    });
    return verdict;
  }

  /** Counts the games whose seed was given up. `games` has each of them, the newest first. */
  async history() {
    const counts = { won: 0, lost: 0, calledOff: 0, unfinished: 0 };
    const games = [];
    for (const { start, seen, end = seen, outcome, seat } of this.#read().games.reverse()) {
      counts[outcome]++;
      const link = `${this.#page}#${await pack({ start, end, seen, public_key: this.#key })}`;
      games.push({ id: start.seal?.game_id, seat, outcome, link });
    }
    return { ...counts, games };
  }

  /** @param {Api["State"]} state */
  async #signed(state) {
    if (state.seal?.public_key === this.#key && (await isSignedBy(state, this.#key))) return state;
    throw new Refusal("bad_signature");
  }

  get #name() {
    return `left-center-right player ${this.#key}`;
  }

  #read() {
    return stored(() => read(this.#storage, this.#name));
  }

  /**
   * Nothing here awaits, so that two calls at once cannot both spend one seed.
   * @template T
   * @param {(kept: Kept) => T} edit If it throws, nothing changes.
   */
  #change(edit) {
    const kept = this.#read();
    const result = edit(kept);
    stored(() => write(this.#storage, this.#name, kept));
    return result;
  }
}

/**
 * @template T
 * @param {() => T} use
 */
function stored(use) {
  try {
    return use();
  } catch (cause) {
    throw new Refusal("not_stored", cause);
  }
}

/** @type {(given: unknown, code: keyof typeof SENTENCES) => Api["State"]} */
function stateIn(given, code) {
  try {
    return readOwnState(given, "This", "state");
  } catch (cause) {
    throw cause instanceof CannotCheck ? new Refusal(code, cause) : cause;
  }
}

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
  return { ...own[0], start, seen: start, outcome: "unfinished" };
}

/** @type {(one: Api["State"], other: Api["State"]) => boolean} */
const isOneGame = (one, other) => one.seal?.game_id === other.seal?.game_id;

/** @type {(kept: Kept, state: Api["State"]) => Game} */
function gameOf({ games }, state) {
  const game = games.find(({ start }) => isOneGame(start, state));
  if (!game) throw new Refusal("other_game");
  return game;
}

/** @type {(game: Game, state: Api["State"]) => void} */
function note(game, state) {
  if (state.step > game.seen.step) game.seen = state;
}

/** @type {(end: Api["State"], seat: number) => Outcome} */
function outcomeOf({ no_winner, result }, seat) {
  if (no_winner === "void") return "calledOff";
  return result?.winner_seat === seat ? "won" : "lost";
}
