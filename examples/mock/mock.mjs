// Answers from the recorded games in the folder `games` beside this file:
//
//   node mock.mjs [PORT] [--host ADDRESS] [--record URL]
//
// With --record, whatever has no answer goes to the service at URL, and is kept in that folder.
import { createHash, randomUUID } from "node:crypto";
import { linkSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { isDeepStrictEqual, parseArgs } from "node:util";

/** @import { IncomingMessage } from "node:http" */
/** @typedef {{method: string, path: string, body?: any}} Request */
/** @typedef {{request: Request, answer: any}} Exchange A refusal's answer has its `status`. */
/** @typedef {Exchange & {name: string, facts: string[]}} Recording */

const { values, positionals } = parseArgs({
  options: { record: { type: "string" }, host: { type: "string" } },
  allowPositionals: true,
});
const service = values.record?.replace(/\/$/, "");
const folder = new URL("games/", import.meta.url);

// What a request means.

/** @type {(names: string, defaults?: object) => Record<string, unknown>} */
const optional = (names, defaults) => ({
  ...Object.fromEntries(names.split(" ").map((name) => [name, null])),
  ...defaults,
});

/**
 * The optional fields of each place. Null or the default there is the same as leaving one out.
 * @type {Record<string, Record<string, unknown>>}
 */
const OPTIONAL = {
  games: optional("stakes first_seat seed dealer_key", {
    ...{ rules: { variant: "classic" }, carried_pot: 0 },
    ...{ sealed: false, receipts: false, allow_leaving: false },
  }),
  "games/players": optional("id seed_hash", { chips: 3 }),
  "games/rules": optional("three_wilds final_roll"),
  "games/stakes": optional("fee_cap", { fee_basis_points: 0 }),
  roll: optional("dealer_key roll faces"),
  take: optional("dealer_key take"),
  play: optional("dealer_key seats", { max_steps: 5000 }),
  leave: optional("dealer_key"),
  void: optional("dealer_key", { seeds: [] }),
  reveal: optional("dealer_key", { seeds: [] }),
  verify: optional("public_key seen", { takes: [] }),
  state: optional("opening owed result stakes seed seal no_winner", { carried_pot: 0, takes: [] }),
  "state/players": optional("id seed_hash starting_chips seed gone_since"),
  "state/rules": optional("three_wilds final_roll"),
  "state/stakes": optional("fee_cap", { fee_basis_points: 0 }),
  "state/opening": { seats: [], dots: [] },
  "state/seal": optional("server_seed public_key", { allow_leaving: false }),
};

/** @type {(value: any, place: string) => any} */
function lessDefaults(value, place) {
  if (Array.isArray(value)) return value.map((item) => lessDefaults(item, place));
  if (!value || typeof value !== "object") return value;
  const usual = OPTIONAL[place] ?? {};
  const fields = Object.entries(value).flatMap(([key, sent]) => {
    const field = lessDefaults(
      sent,
      /^(state|start|end|seen)$/.test(key) ? "state" : `${place}/${key}`,
    );
    const isIdle =
      Object.hasOwn(usual, key) && (field === null || isDeepStrictEqual(field, usual[key]));
    return isIdle ? [] : [[key, field]];
  });
  return Object.fromEntries(fields);
}

/** @type {(value: unknown, pointer: string) => string[]} Lines like `/players/0/name "Ana"`. */
function lines(value, pointer) {
  if (!value || typeof value !== "object") return [`${pointer} ${JSON.stringify(value)}`];
  const inside = Object.entries(value).flatMap(([key, inner]) =>
    lines(inner, `${pointer}/${key.replaceAll("/", "~1")}`),
  );
  return [
    `${pointer || "the body"} as ${Array.isArray(value) ? "a list" : "an object"}`,
    ...inside,
  ];
}

/** @param {Request} request */
function factsOf({ method, path, body }) {
  const meant = lessDefaults(body, path.split("/").at(-1) ?? "");
  return [`the route ${method} ${path}`, ...(body === undefined ? [] : lines(meant, ""))].sort();
}

/** @param {unknown} value */
const digest = (value) =>
  createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);

// Dealer keys, which are never written down.

const OWN_KEY = "(the game's dealer key)";
/** @type {Map<string, Set<unknown>>} The keys that each sealed game has been started with. */
const dealers = new Map();
/** @param {unknown} key */
const isKey = (key) => typeof key === "string" && /^[\w-]{32,128}$/.test(key);

/** @type {(request: Request, answer: any) => void} */
function noteDealer({ path, body }, answer) {
  const id = path === "/v1/games" && answer.state?.seal?.game_id;
  if (id && isKey(body.dealer_key)) dealers.set(id, new Set(dealers.get(id)).add(body.dealer_key));
}

/** @type {(request: Request) => Request} With each key, even a misplaced one, as what it is to this game. */
function masked(request) {
  const keys = dealers.get(request.body?.state?.seal?.game_id);
  /** @param {unknown} key */
  const standIn = (key) => {
    if (!isKey(key)) return "(not a dealer key)";
    if (request.path === "/v1/games" || keys?.has(key)) return OWN_KEY;
    return keys ? "(another dealer key)" : `(the dealer key with the digest ${digest(key)})`;
  };
  return JSON.parse(JSON.stringify(request), (name, value) =>
    /dealer.?key/i.test(name) && value !== null ? standIn(value) : value,
  );
}

// The recordings.

/** @type {Map<string, Recording>} By what its request means. The first one stands. */
const recordings = new Map();
/** @type {Map<string, Recording>} A recording that answered with each state. */
const states = new Map();
/** @type {Map<string, unknown>} The games that come with the mock, for a request that names no seed. */
const samples = new Map();
/** @param {unknown} state */
const idOf = (state) => digest(lines(lessDefaults(state, "state"), "").sort());
/** @param {string} file */
const isYours = (file) => file.startsWith("recorded-");

/** @param {string} file */
function load(file) {
  const text = new TextDecoder().decode(readFileSync(new URL(encodeURIComponent(file), folder)));
  for (const [place, exchange] of JSON.parse(text).entries()) learn(file, place, exchange);
}

/** @type {(file: string, place: number, exchange: Exchange) => void} */
function learn(file, place, { request, answer }) {
  // Your service could not go on with a game that another one sealed.
  if (service && !isYours(file) && answer.state?.seal) return;
  noteDealer(request, answer);
  const requests = [isKey(request.body?.dealer_key) ? masked(request) : request];
  if (request.path === "/v1/games/take" && answer.events && !request.body.take) {
    // To name the default take is the same as to leave it out.
    const take = answer.events.flatMap(
      (/** @type {Api["Event"]} */ event) => event.from_seat ?? [],
    );
    requests.push({ ...request, body: { ...requests[0].body, take } });
  }
  if (!isYours(file) && request.body?.seed) {
    const lessSeed = digest(factsOf({ ...request, body: { ...request.body, seed: null } }));
    if (!samples.has(lessSeed)) samples.set(lessSeed, answer);
  }
  for (const facts of requests.map(factsOf)) {
    const recording = { request, answer, name: `${file} #${place}`, facts };
    if (!recordings.has(digest(facts))) recordings.set(digest(facts), recording);
    if (answer.state) states.set(idOf(answer.state), recording);
  }
}

/**
 * Each request has a file of its own, which is written once. If another recorder has got there
 * first, its answer stands, so that both go on with the same game.
 * @param {Exchange} exchange
 */
function keep(exchange) {
  // Keep the join. A stored file that is named for the list itself may hold another request.
  const file = `recorded-${digest(factsOf(exchange.request).join("\n"))}.json`;
  const draft = new URL(`${randomUUID()}.tmp`, folder);
  writeFileSync(draft, `${JSON.stringify([exchange])}\n`);
  try {
    linkSync(draft, new URL(file, folder));
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EEXIST") throw error;
  } finally {
    rmSync(draft);
  }
  load(file);
  return recorded(exchange.request);
}

// Answering.

/** @param {Request} request */
const recorded = (request) => recordings.get(digest(factsOf(request)))?.answer;

/**
 * `play` as the recorded moves, one after another.
 * @param {Request} request
 */
function played({ path, body }) {
  if (path !== "/v1/games/play") return undefined;
  const {
    state,
    seats,
    max_steps = 5000,
    dealer_key,
    ...unknown
  } = lessDefaults(body, "play") ?? {};
  let update = states.get(idOf(state))?.answer;
  /** @type {(value: any, below: number) => boolean} */
  const isBelow = (value, below) => Number.isInteger(value) && value >= 0 && value < below;
  if (!update || Object.keys(unknown).length || !isBelow(max_steps, 5001)) return undefined;
  const areSeats =
    Array.isArray(seats) &&
    seats.length <= 100 &&
    seats.every((seat) => isBelow(seat, state.players.length));
  if ((seats !== undefined && !areSeats) || dealer_key !== (state.seal ? OWN_KEY : undefined))
    return undefined;

  const events = [];
  for (let made = 0; made < max_steps; made++) {
    const { action, seat } = update.next ?? {};
    if (seat === undefined || seats?.includes(seat) === false) break;
    update = recorded({
      method: "POST",
      path: `/v1/games/${action}`,
      body: { state: update.state, dealer_key: dealer_key ?? null },
    });
    if (!update?.events) return undefined;
    events.push(...update.events);
  }
  return { ...update, events };
}

/** @type {(status: number, code: string, detail: string) => Api["Problem"]} */
const problem = (status, code, detail) => ({
  type: `urn:left-center-right:problem:${code}`,
  title: "The mock has no answer",
  status,
  code,
  detail,
});

/** @param {Request} request */
function notRecorded(request) {
  const sent = factsOf(request);
  const compared = [...recordings.values()].map(({ name, facts }) => {
    const [had, has] = [new Set(facts), new Set(sent)];
    const lacking = facts.filter((fact) => !has.has(fact)).map((fact) => `it has ${fact}`);
    const extra = sent.filter((fact) => !had.has(fact)).map((fact) => `you sent ${fact}`);
    return {
      name,
      size: lacking.length + extra.length,
      changes: [...lacking.slice(0, 4), ...extra.slice(0, 4)],
    };
  });
  const [nearest] = compared.sort((one, other) => one.size - other.size);
  const detail = nearest
    ? `The nearest recorded request is ${nearest.name}, but ${nearest.changes.join("; ")}.`
    : "Nothing is recorded yet.";
  return problem(404, "not_recorded", detail);
}

/** @param {Buffer} bytes */
function parse(bytes) {
  const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  const body = JSON.parse(text);
  // JSON.parse drops a repeated key and rounds a number, where the service refuses.
  const [sent, read] = [text, JSON.stringify(body)].map((json) =>
    json.replace(/"[^"\\]*(\\.[^"\\]*)*"/g, ""),
  );
  const isLossy =
    sent.split(":").length !== read.split(":").length || /\d{17}|\.\d{9}|e[+-]?\d{3}/i.test(sent);
  if (isLossy) throw new SyntaxError("A key is repeated, or a number has too many digits.");
  return body;
}

/** @type {(incoming: IncomingMessage, bytes: Buffer) => Promise<any>} */
async function answerTo({ method = "GET", url = "", headers }, bytes) {
  /** @type {Request} */
  const sent = { method, path: url.split("?")[0] };
  if (method === "POST") {
    const isJson = /^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "");
    if (!isJson || (headers["content-encoding"] ?? "identity") !== "identity") {
      return problem(
        415,
        "unsupported_media_type",
        "Send plain JSON, with the header `Content-Type: application/json`.",
      );
    }
    if (bytes.length > 2 ** 20) return problem(413, "body_too_large", "Send at most 1 MiB.");
    try {
      sent.body = parse(bytes);
    } catch {
      // Not the parser's own words, which may quote a dealer key.
      return problem(400, "malformed_json", "This is not plain JSON, or it repeats a key.");
    }
  }
  const request = masked(sent);
  const isPassedOn = service && /^\/(v1\/[\w/-]*|healthz)$/.test(sent.path);
  const answer =
    recorded(request) ??
    (isPassedOn ? await record(sent, headers.authorization) : played(request)) ??
    samples.get(digest(factsOf(request))) ??
    notRecorded(request);
  noteDealer(sent, answer);
  return answer;
}

/** @type {(sent: Request, authorization?: string) => Promise<any>} */
async function record(sent, authorization) {
  const { method, path, body } = sent;
  const headers = { "Content-Type": "application/json", ...(authorization && { authorization }) };
  const asking = {
    method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  };
  const response = await fetch(service + path, asking).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  if (!response || !answer || response.ok === Boolean(answer.code))
    return problem(502, "unavailable", `No service answered at ${service}.`);
  const request = masked(sent);
  // These say how the service was at the time, and nothing about the request.
  const isPassing =
    response.status >= 500 ||
    [401, 429].includes(response.status) ||
    answer.code === "sealing_disabled";
  const hasOtherKeys =
    ["unknown_key", "bad_dealer_key"].includes(answer.code) &&
    request.body.dealer_key === OWN_KEY &&
    states.has(idOf(body.state));
  return isPassing || hasOtherKeys ? answer : keep({ request, answer });
}

mkdirSync(folder, { recursive: true });
const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
// The published games come first, so that recording never changes which of them answers.
for (const file of names.sort(
  (one, other) => +isYours(one) - +isYours(other) || (one < other ? -1 : 1),
)) {
  try {
    load(file);
  } catch (error) {
    console.error(`games/${file} is not a list of requests and answers: ${error}`);
    process.exit(1);
  }
}

// One at a time, or two tests that ask for one roll could be given different dice.
let queue = Promise.resolve();
const server = createServer(async (request, response) => {
  response.setHeader("Access-Control-Allow-Origin", "*");
  response.setHeader(
    "Access-Control-Allow-Headers",
    request.headers["access-control-request-headers"] ?? "*",
  );
  response.setHeader("Access-Control-Expose-Headers", "X-Request-ID");
  response.setHeader("X-Request-ID", request.headers["x-request-id"] ?? "mock");
  if (request.method === "OPTIONS") return void response.writeHead(204).end();
  const bytes = await buffer(request).catch(() => Buffer.alloc(0));
  queue = queue.then(async () => {
    const answer = await answerTo(request, bytes).catch((error) =>
      problem(500, "internal_error", `The mock failed: ${error}`),
    );
    const [status, type] = answer.code ? [answer.status, "problem+json"] : [200, "json"];
    response
      .writeHead(status, { "Content-Type": `application/${type}` })
      .end(JSON.stringify(answer));
  });
});
const [port, host] = [Number(positionals[0] ?? 4010), values.host || "127.0.0.1"];
const address = `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
server.listen(port, host, () => console.log(`The recorded games are at ${address}`));
