// The seats that this phone has taken. A seed goes only to a game that one of them agreed to.

/** @import { Terms } from "./sight.js" */

/**
 * @typedef {object} Seat
 * @property {string} hash
 * @property {Terms} terms What the lobby showed when the player sat down.
 * @property {number} at When that was.
 * @property {string} [game] The id of the game that was dealt for it.
 * @property {boolean} [isDelivered] The house has said that it holds the seed.
 */

const NAME = "left-center-right house seats";
// As many as the games in a player's history.
const MOST_SEATS = 100;

/** They are read anew each time, since all tabs share them. */
export class Seats {
  #storage;

  /** @param {Pick<Storage, "getItem" | "setItem">} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Seat[]} */
  all() {
    return JSON.parse(this.#storage.getItem(NAME) ?? "[]");
  }

  /** @param {Seat} seat */
  keep(seat) {
    this.#write([...this.all().filter(({ hash }) => hash !== seat.hash), seat]);
  }

  /**
   * Takes back an agreement, so that the house cannot deal that seat later.
   * @param {(seat: Seat) => boolean} which
   * @returns {boolean} Whether there was one.
   */
  withdraw(which) {
    const before = this.all();
    const after = before.filter((seat) => seat.game || !which(seat));
    if (after.length < before.length) this.#write(after);
    return after.length < before.length;
  }

  /** @param {Seat[]} seats */
  #write(seats) {
    this.#storage.setItem(NAME, JSON.stringify(seats.slice(-MOST_SEATS)));
  }
}
