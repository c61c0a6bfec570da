// This page's whole contact with the relay.

/**
 * One version of a room, as the relay sends it.
 * @typedef {object} Room
 * @property {number} version
 * @property {number} began The version in which the latest game began.
 * @property {Api["Rules"]} rules
 * @property {{name: string, computer: boolean}[]} seats
 * @property {Api["Update"]} [update] Absent before the first game.
 */

// The relay says something every five seconds.
const SILENCE_MS = 12_000;
const RETRY_MS = 1000;

/** This phone's secret. It holds its seats through reloads, unless storage is blocked. */
function ownToken() {
  const made = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  try {
    return (localStorage.roomsToken ??= made);
  } catch {
    return made;
  }
}
const token = ownToken();

/**
 * POST `body`, or without one GET. A failure's message is for the player, and its cause is the status.
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(path, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const request = {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(SILENCE_MS),
  };
  const response = await fetch(path, request).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (response?.ok && answer) return answer;
  throw new Error(answer?.detail ?? "The room cannot be reached. Try again.", {
    cause: response?.status,
  });
}

/**
 * Hear every version of a room, once and in order, through any break in the connection.
 * @param {string} id
 * @param {{room: (room: Room) => void, clock: (seconds: number | null) => void, lost: () => void}} on
 */
export function follow(id, on) {
  let heard = -1;
  let timer = 0;
  /** @type {EventSource | undefined} */
  let source;

  /** @param {number} ms */
  const connectIn = (ms) => {
    clearTimeout(timer);
    timer = window.setTimeout(connect, ms);
  };

  function connect() {
    source?.close();
    // A browser has few connections to spare, and a sleeping phone's dies without an error.
    if (document.hidden) return;
    source = new EventSource(`rooms/${id}/events?after=${heard}`);
    connectIn(SILENCE_MS);
    source.onmessage = ({ data }) => {
      const room = JSON.parse(data);
      heard = room.version;
      on.room(room);
    };
    source.addEventListener("clock", ({ data }) => {
      connectIn(SILENCE_MS);
      on.clock(JSON.parse(data));
    });
    // By itself it would give up for good after one error status.
    source.onerror = () => {
      source?.close();
      connectIn(RETRY_MS);
      on.lost();
    };
  }

  document.addEventListener("visibilitychange", connect);
  connect();
}
