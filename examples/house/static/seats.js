// The seats that this phone has taken. A seed goes only to a game that one of them agreed to.

/** @import { Terms } from "./findings.js" */

/**
 * @typedef {object} Seat
 * @property {string} hash
 * @property {Terms} terms What the lobby showed when the player sat down.
 * @property {number} at When that was.
 * @property {string} [game] The id of the game that was dealt for it.
 * @property {boolean} [isDelivered] The house has answered its seed with a success.
 * @property {boolean} [wouldHaveWon] The house called off its game, which the player was to win.
 */

const NAME = "left-center-right house seats";
// As many as the games in a player's history.
const MOST_SEATS = 100;

/** @type {(game: string | undefined, seats: Seat[]) => Seat | undefined} */
export const seatFor = (game, seats) => seats.find((seat) => game && seat.game === game);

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

  /** @type {(game: string | undefined, news: Partial<Seat>) => void} */
  note(game, news) {
    const seat = seatFor(game, this.all());
    if (seat) this.keep({ ...seat, ...news });
  }

  /**
   * Takes back an agreement, so that the house cannot deal that seat later.
   * @param {(seat: Seat) => boolean} which
   * @returns {Seat | undefined} The last that it took back.
   */
  withdraw(which) {
    const before = this.all();
    const after = before.filter((seat) => seat.game || !which(seat));
    if (after.length < before.length) this.#write(after);
    return before.filter((seat) => !after.includes(seat)).pop();
  }

  /** @param {Seat[]} seats */
  #write(seats) {
    this.#storage.setItem(NAME, JSON.stringify(seats.slice(-MOST_SEATS)));
  }
}
