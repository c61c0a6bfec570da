// Requests that the game cannot go on without: a delay or a failure is shown, and it is tried again.
import { call } from "./api.js";
import { $ } from "../shared/dom.js";
import { showExchange } from "./wire.js";

const SLOW_MS = 1500;
const LONGEST_WAIT_MS = 8000;

/** Without `retry` there is no button. */
export function showFailure(reason, retry) {
  $("#failure").hidden = false;
  $("#failure-reason").textContent = reason;
  $("#retry").hidden = !retry;
  $("#retry").onclick = retry;
}

export function clearFailure() {
  $("#failure").hidden = true;
  $("#failure-reason").textContent = "";
}

// The table sends only moves that it was offered, so these mean that the saved game is damaged.
const DAMAGED = ["invalid_request", "impossible_state", "malformed_json"];

export function inPlainWords({ code, message }) {
  if (DAMAGED.includes(code)) return "The saved game is damaged, and cannot go on. Start a new game.";
  return code ? "The server has a problem." : message;
}

/** One try, which says so if it is slow. */
export async function attempt(path, body, signal) {
  const timer = setTimeout(() => signal?.aborted || showFailure("The server is slow to answer. Still waiting…"), SLOW_MS);
  try {
    return await call(path, body, showExchange);
  } finally {
    clearTimeout(timer);
    signal?.throwIfAborted();
    clearFailure();
  }
}

/** Resolves once the request works. The server keeps nothing, so sending it again is safe. */
export async function insist(path, body, signal) {
  for (let wait = 1000; ; wait = Math.min(2 * wait, LONGEST_WAIT_MS)) {
    try {
      return await attempt(path, body, signal);
    } catch (failure) {
      signal?.throwIfAborted();
      await new Promise((retry) => {
        const isHopeless = DAMAGED.includes(failure.code);
        showFailure(inPlainWords(failure) + (isHopeless ? "" : " Trying again…"), retry);
        if (!isHopeless) setTimeout(retry, wait);
      });
      signal?.throwIfAborted();
    }
  }
}
