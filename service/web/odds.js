// Each seat's live chance. Nothing waits for it, and a failure only leaves it blank.
import { call } from "./api.js";
import { pause } from "./dom.js";
import { drawChances } from "./table.js";

let wanted;
let asking = false;

/** One request at a time, always for the newest state. */
export async function showOdds(state, signal) {
  wanted = { state, signal };
  if (asking) return;
  asking = true;
  while (wanted) {
    const asked = wanted;
    wanted = undefined;
    let odds, wait;
    try {
      odds = await call("v1/odds", { state: asked.state });
    } catch (failure) {
      wait = failure.retryAfter;
    }
    if (asked.signal.aborted) continue;
    drawChances(odds);
    if (wait) {
      await pause(wait * 1000);
      wanted ??= asked;
    }
  }
  asking = false;
}
