// What this phone can vouch for, of the game that the house shows. It has no DOM.
import { Refusal } from "../verify/player.js";

/** @import { Player } from "../verify/player.js" */

/**
 * @typedef {{rules: Api["Rules"], stakes: NonNullable<Api["Stakes"]>, chips: number}} Terms
 *
 * @typedef {object} View What the house says. The game's parts are absent before the first.
 * @property {string[]} waiting
 * @property {boolean} is_waiting
 * @property {boolean} is_service_up
 * @property {Terms} terms Those of the next game.
 * @property {string[]} refunded
 * @property {Api["State"]} [start]
 * @property {Api["Update"]} [update]
 * @property {number} [seat]
 * @property {boolean} [has_seed]
 * @property {number[]} [declined]
 * @property {number} [seconds]
 *
 * @typedef {object} Sight
 * @property {number} seat
 * @property {string} [seed] Present once the player has accepted the game.
 * @property {boolean} [hasLostCopy]
 * @property {Api["Verdict"]} [verdict]
 */

/**
 * Throws a `Refusal` if the game is not one that this phone agreed to, or could agree to.
 * @type {(player: Player, view: Required<View>) => Promise<Sight>}
 */
export async function sightOf(player, { start, update: { state }, seat }) {
  const { games } = await player.history();
  const own = games.find(({ id }) => id === start.seal?.game_id);
  if (own) {
    // Its terms were checked when it was accepted. This checks that it is still that start.
    const { seed } = await player.accept(start, {
      ...start,
      chips: start.players[own.seat]?.chips,
    });
    if (state.phase === "finished")
      return { seat: own.seat, seed, verdict: await player.finish(state) };
    await player.see(state);
    return { seat: own.seat, seed };
  }
  // No game has a buy-in of 0, so this makes every other check and accepts nothing.
  const refusal = await player.accept(start, { chips: 0 }).catch((error) => error);
  const isUnplayed = state.phase === "seeding" || (state.no_winner === "void" && state.step === 1);
  if (refusal.code === "other_terms" && isUnplayed) return { seat };
  if (refusal.code === "not_my_hash" && !games.length) return { seat, hasLostCopy: true };
  throw refusal.code === "other_terms" ? new Refusal("other_game") : refusal;
}
