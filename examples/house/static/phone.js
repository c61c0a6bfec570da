// The phone's side, with no DOM. Whatever the house sends goes through `Player` before it is shown.
import { Player } from "../verify/player.js";
import { Seats } from "./seats.js";
import { sightOf } from "./sight.js";

/** @import { Game, History, Sight, Terms, View } from "./sight.js" */

/**
 * @typedef {object} Scene All that the page draws.
 * @property {View} view
 * @property {string[]} keys
 * @property {boolean} hasLapsed
 * @property {string[]} delivered The games whose seed the house has said that it holds.
 * @property {Sight} [sight]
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
  #hasLapsed = false;
  /** @type {{of?: string, sight?: Sight, history?: History}} Kept, since it is slow to make. */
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
   * @param {object} [body]
   * @returns {Promise<Scene>}
   */
  async ask(path, body) {
    // A seat that another tab is asking for just now has not lapsed.
    const longAgo = Date.now() - PATIENCE_MS;
    /** @type {View} */
    const view = await this.#call(path, body);
    // The house's key changes when the service's is rotated.
    if (!this.#keys.includes(view.start?.seal?.public_key ?? this.#keys[0]))
      this.#keys = (await this.#call("terms")).publicKey;
    const agreed = this.#seatIn(view);
    if (path === "stand") this.#seats.withdraw(() => true);
    if (view.is_waiting || view.update?.next) this.#hasLapsed = false;
    if (!view.is_waiting && this.#seats.withdraw(({ at }) => at < longAgo))
      this.#hasLapsed = !view.update?.next;

    const of = JSON.stringify([view.update?.state, this.#keys, agreed]);
    // A refusal is looked at again, since its cause may be a full storage.
    if (this.#keys.length && (of !== this.#checked.of || this.#checked.sight?.refusal)) {
      const player = this.#player();
      const sight = view.update && (await sightOf(player, /** @type {Game} */ (view), agreed));
      this.#checked = { of, sight, history: await player.history() };
    }
    const { sight, history } = this.#checked;
    const delivered = this.#seats.all().flatMap((seat) => (seat.isDelivered && seat.game) || []);
    return { view, keys: this.#keys, hasLapsed: this.#hasLapsed, delivered, sight, history };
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
  giveSeed({ view: { start, update, has_seed }, sight }) {
    const isDue = update?.next?.action === "reveal" && !has_seed && sight?.seed;
    return isDue ? this.ask("seed", { game: start?.seal?.game_id, seed: sight.seed }) : undefined;
  }

  /** @param {View} view */
  #seatIn({ start, has_seed }) {
    const hashes = start?.players.map(({ seed_hash }) => seed_hash);
    const seat = this.#seats.all().find(({ hash }) => hashes?.includes(hash));
    if (!seat || (seat.game && (seat.isDelivered || !has_seed))) return seat;
    const dealt = { ...seat, game: seat.game ?? start?.seal?.game_id, isDelivered: has_seed };
    this.#seats.keep(dealt);
    return dealt;
  }

  #player() {
    return new Player({ publicKey: this.#keys, ...this.#options });
  }
}
