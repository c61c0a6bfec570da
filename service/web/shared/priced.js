// A button whose price has just changed ignores a tap for a moment, since that was for the old one.
import { offer } from "./dom.js";

const MOMENT_MS = 800;
/** @type {WeakMap<HTMLElement, {price: string, action?: () => void, timer?: number}>} */
const offers = new WeakMap();

/**
 * Call it at each redraw. A button's first price holds nothing up.
 * @type {(button: HTMLElement, price: string, action?: () => void) => void}
 */
export function offerAtPrice(button, price, action) {
  const now = offers.get(button) ?? { price };
  if (price !== now.price) {
    clearTimeout(now.timer);
    now.timer = window.setTimeout(() => {
      now.timer = undefined;
      offer(button, now.action);
    }, MOMENT_MS);
  }
  offers.set(button, Object.assign(now, { price, action }));
  offer(button, now.timer === undefined && action);
}
