// The player's side, for a site that serves this folder. What this file exports is stable API.
import { PAGE } from "./page-address.js";
import * as core from "./player-core.js";

export { Refusal } from "./refusal.js";
export { WARNINGS } from "./start.js";
export { describeBet, describeTerms, formatAmount } from "./terms.js";

export class Player extends core.Player {
  /** @param {core.Options} options By default, links lead to the page beside this file. */
  constructor({ page = PAGE, ...options }) {
    super({ page, ...options });
  }
}
