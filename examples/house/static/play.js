// The phone's side. Whatever the house sends goes through `player` before it is shown.
import { Player } from "../verify/player.js";
import { $, drawGame, drawHistory, drawLobby, drawRefusal, say } from "./draw.js";

/** @import { Sight, View } from "./draw.js" */

const POLL_MS = 1000;
const LOST = "The house cannot be reached. Trying again…";

/**
 * POST `body`, or without one GET.
 * @type {(path: string, body?: object) => Promise<any>}
 */
async function call(path, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, { ...post, signal: AbortSignal.timeout(10_000) }).catch(
    () => undefined,
  );
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? LOST);
}

/**
 * What this phone has checked of the house's latest game.
 * @param {Player} player
 * @param {Required<View>} view
 * @param {object} terms
 * @returns {Promise<Sight>}
 */
async function check(player, { start, update: { state } }, terms) {
  const own = (await player.history()).games.find(({ id }) => id === start.seal?.game_id);
  const isOver = state.phase === "finished";
  // Nothing is at stake in a game whose seeds never all came.
  const isUnplayed = state.phase === "seeding" || (state.no_winner === "void" && state.step === 1);
  if (!own && isUnplayed) return {};
  // The start that is shown must be the one that was accepted.
  if (own) await player.accept(start, terms);
  if (isOver) return { seat: own?.seat, verdict: await player.finish(state) };
  await player.see(state);
  return { seat: own?.seat };
}

async function main() {
  const { publicKey, ...terms } = await call("terms");
  const player = new Player({ publicKey, storage: localStorage });
  let shown = "";
  let queue = Promise.resolve();

  /**
   * One at a time, so that an older answer never covers a newer one.
   * @param {() => Promise<View>} request
   */
  const run = (request) =>
    (queue = queue
      .then(request)
      .then(show)
      .catch((error) => say(error.message)));

  /** @param {() => Promise<View>} request */
  const tap = (request) => {
    say("");
    return run(request);
  };

  /** @param {Api["State"]} start */
  async function giveSeed(start) {
    const { seed } = await player.accept(start, terms);
    return call("seed", { game: start.seal?.game_id, seed });
  }

  /** @param {Api["State"]} state */
  const roll = ({ seal, step }) => call("roll", { game: seal?.game_id, step });

  /** @param {View} view */
  async function show(view) {
    if ($("#trouble").textContent === LOST) say("");
    drawLobby(view, terms);
    const wanted = JSON.stringify([view.update?.state, view.has_seed]);
    if (wanted === shown) return;
    const game = /** @type {Required<View>} */ (view);
    if (view.update) {
      const actions = {
        giveSeed: () => tap(() => giveSeed(game.start)),
        roll: () => tap(() => roll(game.update.state)),
      };
      await check(player, game, terms).then((sight) => drawGame(game, sight, actions), drawRefusal);
    }
    drawHistory(await player.history(), view);
    shown = wanted;
  }

  $("#key").textContent = publicKey;
  $("#lobby").onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    tap(async () => call("sit", { name: $("#name").value, seed_hash: await player.promise() }));
  };
  $("#deal").onclick = () => tap(() => call("deal", {}));
  $("#stand").onclick = () => tap(() => call("stand", {}));
  for (;;) {
    await run(() => call("table"));
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

main().catch(({ message }) =>
  say(message === LOST ? "The house cannot be reached. Load the page again." : message),
);
