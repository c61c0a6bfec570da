// This page's whole contact with the relay.

/** @import { Line } from "../web/shared/evening/lines.js" */

/**
 * @typedef {{id: string, name: string, computer: boolean, missed: boolean, gone: boolean}} Person
 * @typedef {{id: string, person: string | null, name: string}} Claim For a seat, or else to come in.
 * @typedef {{events: Api["Event"][], moved_for?: number | null}} Move
 *
 * @typedef {object} Room One version of a room, as the relay sends it.
 * @property {number} version
 * @property {number} began The version in which the latest game began.
 * @property {number} moved The version of its last move.
 * @property {Api["Rules"]} rules
 * @property {Api["Stakes"]} [stakes]
 * @property {Person[]} people
 * @property {string | null} host
 * @property {string[]} undecided Those who have not said that they are in the next game for money.
 * @property {Claim[]} claims
 * @property {Line[]} evening The relay sends it only when it changes, and `follow` fills it in.
 * @property {number} kept_until
 * @property {Move[]} [story] In a snapshot, the game's moves before this version.
 * @property {Api["Update"]} [update] Absent before the first game.
 * @property {string[]} playing The id of the person in each seat of that game.
 * @property {number} [lines_before_game] How many lines the evening had when that game began.
 * @property {number} [moved_for] The seat whose move the computer has just made.
 *
 * @typedef {object} Me
 * @property {string | null} person
 * @property {string[]} names Those that are this browser's, with their rights on the evening's list.
 * @property {"left" | "removed" | null} [lost] Why this browser no longer has a seat.
 * @property {string | null} claim
 * @property {boolean} [refused] Someone said no to its claim.
 * @property {string[]} judges The claims that it may answer.
 *
 * @typedef {{room: Room, me: Me, away: string[]}} View All that this phone knows.
 * @typedef {(action: string, fields?: object) => Promise<void>} Send
 */

// The relay says something every five seconds.
const SILENCE_MS = 12_000;
const RETRY_MS = 1000;

/** The message is for the player. */
export class Refusal extends Error {
  /**
   * @param {number | undefined} status
   * @param {{detail?: string, code?: string}} answer
   */
  constructor(status, { detail = "The room cannot be reached. Try again.", code } = {}) {
    super(detail);
    this.status = status;
    this.code = code;
  }
}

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
 * POST `body`, or without one GET.
 * @param {string} path
 * @param {object} [body]
 */
export async function ask(path, body) {
  const headers = { "X-Rooms-Token": token, "Content-Type": "application/json" };
  // Safari 15 has no `AbortSignal.timeout`.
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), SILENCE_MS);
  const request = {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
    signal: patience.signal,
  };
  // `fetch` refuses an address that has a proxy's password in it, as the page's own may.
  const address = new URL(path, location.origin + location.pathname);
  const response = await fetch(address, request).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  if (response?.ok && answer) return answer;
  throw new Refusal(response?.status, answer ?? undefined);
}

/**
 * Hear a room's versions, once and in order, through any break in the connection.
 * @param {string} id
 * @param {object} on
 * @param {(room: Room) => void} on.room
 * @param {(seconds: number | null) => void} on.clock
 * @param {(ids: string[]) => void} on.away
 * @param {() => void} on.lost
 * @param {(reason: string) => void} on.expired
 * @returns {() => void} Stops it for good.
 */
export function follow(id, on) {
  let heard = -1;
  /** @type {Line[]} */
  let evening = [];
  let timer = 0;
  /** @type {EventSource | undefined} */
  let source;

  /** @type {(ms: number, action: () => void) => void} */
  const schedule = (ms, action) => {
    clearTimeout(timer);
    timer = window.setTimeout(action, ms);
  };

  function close() {
    clearTimeout(timer);
    source?.close();
  }

  // A network that goes silent, or a proxy that holds the stream back, raises no error.
  function giveUp() {
    close();
    schedule(RETRY_MS, connect);
    on.lost();
  }

  /** @type {(name: string, listener: (data: any) => void) => void} */
  const listen = (name, listener) =>
    source?.addEventListener(name, ({ data }) => listener(JSON.parse(data)));

  function connect() {
    close();
    // A browser has few connections to spare, and a sleeping phone's dies without an error.
    if (document.hidden) return;
    source = new EventSource(`rooms/${id}/events?after=${heard}`);
    schedule(SILENCE_MS, giveUp);
    // By itself it would give up for good after one error status.
    source.onerror = giveUp;
    listen("message", (room) => {
      heard = room.version;
      evening = room.evening ?? evening;
      on.room({ ...room, evening });
    });
    listen("clock", (seconds) => {
      schedule(SILENCE_MS, giveUp);
      on.clock(seconds);
    });
    listen("away", on.away);
    listen("again", connect);
    listen("expired", on.expired);
  }

  document.addEventListener("visibilitychange", connect);
  connect();
  return () => {
    document.removeEventListener("visibilitychange", connect);
    close();
  };
}
