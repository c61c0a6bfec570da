// What this phone can vouch for, of the game that the house shows. It has no DOM.
import { Refusal } from "../verify/player.js";

/** @import { Player } from "../verify/player.js" */
/** @import { Seat } from "./seats.js" */

/**
 * @typedef {keyof typeof import("../verify/player.js").WARNINGS} Warning
 * @typedef {Awaited<ReturnType<Player["history"]>>} History
 *
 * @typedef {object} Terms
 * @property {Api["Rules"]} rules
 * @property {NonNullable<Api["Stakes"]>} stakes
 * @property {number} chips
 * @property {number} [first_seat]
 * @property {boolean} [allow_leaving]
 *
 * @typedef {object} Lobby The answer of `/table`, which the README describes.
 * @property {string[]} waiting
 * @property {boolean} is_waiting
 * @property {boolean} is_service_up
 * @property {Terms} terms
 * @property {string[]} refunded
 *
 * @typedef {object} Game The rest of that answer, once the player has been dealt in.
 * @property {Api["State"]} start
 * @property {Api["Update"]} update
 * @property {number} seat
 * @property {boolean} has_seed
 * @property {number[]} awaited_seats
 * @property {boolean} is_stuck
 * @property {number} seconds
 * @property {string} [link]
 *
 * @typedef {Lobby & Partial<Game>} View
 *
 * @typedef {object} Findings
 * @property {number} seat
 * @property {string} [seed] Present only if the start is what the player agreed to.
 * @property {Warning[]} [unshown] Its warnings that the lobby did not show.
 * @property {Refusal} [refusal]
 * @property {boolean} [hasNoCopy]
 * @property {Api["Verdict"]} [verdict]
 */

/** @type {(terms: Terms) => Warning[]} Those that the lobby shows. */
export function warningsOn({ rules, first_seat, allow_leaving }) {
  /** @type {[Warning, unknown][]} */
  const all = [
    ["first_seat_chosen", Number.isInteger(first_seat)],
    ["leaving_allowed", allow_leaving],
    ["takes_can_be_steered", rules.variant === "wild"],
  ];
  return all.flatMap(([warning, applies]) => (applies ? warning : []));
}

/** @type {(player: Player, game: Game, agreed?: Seat) => Promise<Findings>} */
export async function findingsOn(player, game, agreed) {
  try {
    const findings = await (agreed ? accepted(player, game, agreed) : recalled(player, game));
    const { state } = game.update;
    if (findings.hasNoCopy) return findings;
    if (state.phase === "finished") return { ...findings, verdict: await player.finish(state) };
    await player.see(state);
    return findings;
  } catch (refusal) {
    if (refusal instanceof Refusal) return { seat: game.seat, refusal };
    throw refusal;
  }
}

/** @type {(player: Player, game: Game, agreed: Seat) => Promise<Findings>} */
async function accepted(player, { start }, { terms }) {
  const { seed, seat, warnings } = await player.accept(start, terms);
  const unshown = warnings.filter((warning) => !warningsOn(terms).includes(warning));
  return unshown.length ? { seat, unshown } : { seat, seed };
}

/** @type {(player: Player, game: Game) => Promise<Findings>} */
async function recalled(player, { start, seat }) {
  const own = (await player.history()).games.find(({ id }) => id === start.seal?.game_id);
  return own ? { seat: own.seat } : { seat, hasNoCopy: true };
}
