// Each seat's live chance, and who is favored. Nothing waits for them, and a failure leaves a blank.
import { call } from "./api.js";
import { pause } from "../shared/dom.js";
import { drawChances } from "../shared/table.js";
import { money } from "../verify/money.js";
import { list } from "../shared/words.js";

/** A function that asks for odds one request at a time, and draws only those of its newest state. */
function asker() {
  let wanted;
  let asking = false;
  return async (state, draw) => {
    wanted = { state, draw };
    if (asking) return;
    asking = true;
    while (wanted) {
      const asked = wanted;
      wanted = undefined;
      const odds = asked.state && (await call("v1/odds", { state: asked.state }).catch((failure) => failure));
      if (!wanted) asked.draw(odds?.win && odds);
      if (odds?.retryAfter) {
        await pause(odds.retryAfter * 1000);
        wanted ??= asked;
      }
    }
    asking = false;
  };
}

const [askChances, askFavored] = [asker(), asker()];

export function showChances(state, signal) {
  drawChances();
  askChances(state, (odds) => signal.aborted || drawChances(odds));
}

/** Say in `place` who gains by unequal buy-ins, in the game that begins with `start`. */
export function showFavored(place, start) {
  const unequal = start?.stakes && new Set(start.players.map(({ chips }) => chips)).size > 1;
  place.textContent = "";
  askFavored(unequal && start, (odds) => {
    if (!odds) return;
    const gains = odds.expected_net;
    // A pot that is carried in or out adds to every player's gain alike, or takes from it.
    const fair = gains.reduce((sum, gain) => sum + gain) / gains.length;
    const best = Math.round(Math.max(...gains) - fair);
    const names = start.players.filter((_, seat) => Math.round(gains[seat] - fair) === best).map(({ name }) => name);
    const edge = `${names.length > 1 ? "are" : "is"} favored, by about ${money(best, start.stakes.currency)} a game`;
    place.textContent = `Unequal buy-ins are not a fair bet${best ? `: ${list(names)} ${edge}` : ""}.`;
  });
}
