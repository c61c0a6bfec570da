// Requests that the game cannot go on without: a failure is shown, and can be tried again.
import { call } from "./api.js";
import { $ } from "./dom.js";
import { showExchange } from "./wire.js";

export function showFailure(reason, retry) {
  $("#failure").hidden = false;
  $("#failure-reason").textContent = reason;
  $("#retry").onclick = retry;
  $("#retry").focus();
}

export function clearFailure() {
  $("#failure").hidden = true;
  $("#failure-reason").textContent = "";
}

// The table sends only moves that it was offered, so these mean that the saved game is damaged.
const DAMAGED = ["invalid_request", "impossible_state", "malformed_json"];

export function inPlainWords({ code, message }) {
  if (DAMAGED.includes(code)) return "The saved game is damaged, and cannot go on. Start a new game.";
  return code ? "The server has a problem. Try again in a moment." : message;
}

/** Resolves once the request works. The server keeps nothing, so sending it again is safe. */
export async function insist(path, body, signal) {
  for (;;) {
    clearFailure();
    try {
      const answer = await call(path, body, showExchange);
      signal?.throwIfAborted();
      return answer;
    } catch (failure) {
      signal?.throwIfAborted();
      await new Promise((retry) => showFailure(inPlainWords(failure), retry));
    }
  }
}
