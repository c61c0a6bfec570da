// The phone's side, with no DOM. Whatever the house sends goes through `Player` before it is shown.
import { Player } from "../verify/player.js";
import { Seats, seatFor } from "./seats.js";
import { findingsOn } from "./findings.js";

/** @import { Seat } from "./seats.js" */
/** @import { Game, History, Findings, Terms, View } from "./findings.js" */

/**
 * @typedef {object} Scene All that the page draws.
 * @property {View} view
 * @property {string[]} keys
 * @property {Seat} [lostSeat] One that this phone asked for, and that the house does not show.
 * @property {Seat[]} seats
 * @property {Findings} [findings]
 * @property {History} [history] Absent while no key is known.
 */

export const PATIENCE_MS = 10_000;

/** The house has answered, and said no. */
export class Refused extends Error {}

export class Phone {
  #call;
  #options;
  #seats;
  /** @type {string[]} */
  #keys = [];
  /** @type {Seat | undefined} */
  #lostSeat;
  /** @type {{of?: string, findings?: Findings, history?: History}} Kept, since it is slow to make. */
  #checked = {};

  /**
   * @param {(path: string, body?: object) => Promise<any>} call POSTs `body`, or without one GETs.
   * @param {{storage: Pick<Storage, "getItem" | "setItem">, page: string}} options
   */
  constructor(call, options) {
    this.#call = call;
    this.#options = options;
    this.#seats = new Seats(options.storage);
  }

  /**
   * Any request that is answered with the table.
   * @param {string} path
   * @param {Record<string, any>} [body]
   * @returns {Promise<Scene>}
   */
  async ask(path, body) {
    // A seat that another tab is asking for just now has not lapsed.
    const longAgo = Date.now() - PATIENCE_MS;
    /** @type {View} */
    const view = await this.#call(path, body);
    // The phone records the delivery itself, since the house could deny it later.
    if (path === "seed") this.#seats.note(body?.game, { isDelivered: true });
    // The house's key changes when the service's is rotated.
    if (!this.#keys.includes(view.start?.seal?.public_key ?? this.#keys[0]))
      this.#keys = (await this.#call("terms")).publicKey;
    const agreed = this.#seatIn(view);
    if (path === "stand") this.#seats.withdraw(() => true);
    if (!view.is_waiting)
      this.#lostSeat = this.#seats.withdraw(({ at }) => at < longAgo) ?? this.#lostSeat;
    if (view.is_waiting || view.update?.next) this.#lostSeat = undefined;

    const of = JSON.stringify([view.update?.state, this.#keys, agreed?.terms]);
    // A refusal is looked at again, since its cause may be a full storage.
    if (this.#keys.length && (of !== this.#checked.of || this.#checked.findings?.refusal)) {
      const player = this.#player();
      const findings =
        view.update && (await findingsOn(player, /** @type {Game} */ (view), agreed));
      if (findings?.verdict && findings.verdict.would_have_won === findings.seat)
        this.#seats.note(agreed?.game, { wouldHaveWon: true });
      this.#checked = { of, findings, history: await player.history() };
    }
    const { findings, history } = this.#checked;
    const seats = this.#seats.all();
    return { view, keys: this.#keys, lostSeat: this.#lostSeat, seats, findings, history };
  }

  /**
   * The game is held to these terms, whatever the house offers later.
   * @param {string} name
   * @param {Terms} terms
   */
  async sit(name, terms) {
    const hash = await this.#player().promise();
    this.#seats.keep({ hash, terms, at: Date.now() });
    try {
      const scene = await this.ask("sit", { name, seed_hash: hash });
      this.#seats.withdraw((seat) => seat.hash !== hash);
      return scene;
    } catch (error) {
      // With no answer, the seat may have been taken all the same.
      if (error instanceof Refused) this.#seats.withdraw((seat) => seat.hash === hash);
      throw error;
    }
  }

  /**
   * Sends the seed if it is due, with no tap.
   * @param {Scene} scene
   */
  giveSeed({ view: { start, update, has_seed }, findings, seats }) {
    const game = start?.seal?.game_id;
    const isHeld = has_seed && seatFor(game, seats)?.isDelivered;
    const isDue = update?.next?.action === "reveal" && !isHeld && findings?.seed;
    return isDue ? this.ask("seed", { game, seed: findings.seed }) : undefined;
  }

  /** @param {View} view */
  #seatIn({ start }) {
    const hashes = start?.players.map(({ seed_hash }) => seed_hash);
    const seat = this.#seats.all().find(({ hash }) => hashes?.includes(hash));
    if (!seat || seat.game) return seat;
    const dealt = { ...seat, game: start?.seal?.game_id };
    this.#seats.keep(dealt);
    return dealt;
  }

  #player() {
    return new Player({ publicKey: this.#keys, ...this.#options });
  }
}
