// Lets a person pick whom to take from, by tapping seats. All that it needs is in `next`.
import { seats } from "./table.js";

/**
 * The seats that can still give a chip.
 * @param {Api["Next"]} next
 * @param {number[]} take The picks so far.
 */
export const stillAvailable = ({ seats: offered = [], available = [] }, take) =>
  offered.filter((seat, place) => timesPicked(seat, take) < available[place]);

/** @type {(seat: number, take: number[]) => number} */
export const timesPicked = (seat, take) => take.filter((picked) => picked === seat).length;

/**
 * @param {Api["Next"]} next
 * @param {number[]} take The picks so far.
 * @param {(seat: number) => void} pick
 */
export function offerSeats(next, take, pick) {
  const open = stillAvailable(next, take);
  for (const number of next.seats ?? []) {
    seats[number].dataset.picked = timesPicked(number, take);
    seats[number].disabled = !open.includes(number);
    seats[number].onclick = () => pick(number);
  }
}

export function withdrawSeats() {
  for (const seat of seats) {
    seat.disabled = true;
    delete seat.dataset.picked;
  }
}
