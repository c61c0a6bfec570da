// Plays the recorded games in the folder `games` beside this file: node mock.mjs [PORT]
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/** @typedef {{name: string, route: string, facts: Set<string>, answer: any}} Recording */

/** @type {Record<string, unknown>} To send one of these is the same as to leave it out. */
const DEFAULTS = {
  ...{ chips: 3, variant: "classic", three_wilds: "win", final_roll: "three_dice" },
  ...{ carried_pot: 0, fee_basis_points: 0, sealed: false, receipts: false, allow_leaving: false },
};

/**
 * What a body means, as lines like `/players/0/name "Ana"`. The dice are the recording's, so your
 * own `seed` and `dealer_key` count for nothing.
 * @type {(value: unknown, pointer?: string) => string[]}
 */
function factsOf(value, pointer = "") {
  if (value && typeof value === "object")
    return Object.entries(value).flatMap(([key, inner]) => factsOf(inner, `${pointer}/${key}`));
  const isIdle =
    value === null ||
    value === DEFAULTS[pointer.split("/").at(-1) ?? ""] ||
    ["/seed", "/dealer_key"].includes(pointer);
  return isIdle ? [] : [`${pointer} ${JSON.stringify(value)}`];
}

/** @type {Recording[]} */
const recordings = [];
const folder = new URL("games/", import.meta.url);
for (const file of readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .sort()) {
  for (const [place, { request, answer }] of JSON.parse(
    readFileSync(new URL(file, folder), "utf8"),
  ).entries()) {
    const bodies = [request.body];
    // To name the default take is the same as to leave it out.
    const take = /** @type {Api["Event"][]} */ (answer.events ?? []).flatMap(
      ({ from_seat }) => from_seat ?? [],
    );
    if (request.path === "/v1/games/take")
      bodies.push({ ...request.body, take }, { ...request.body, take: take.toReversed() });
    for (const body of bodies) {
      recordings.push({
        name: `${file} #${place}`,
        route: `${request.method} ${request.path}`,
        facts: new Set(factsOf(body)),
        answer,
      });
    }
  }
}

/** @type {(status: number, code: string, detail: string) => Api["Problem"]} */
const problem = (status, code, detail) => ({
  type: `urn:left-center-right:problem:${code}`,
  title: "The mock has no answer",
  status,
  code,
  detail,
});

/** @type {(route: string, body: unknown) => any} */
function lookUp(route, body) {
  const sent = new Set(factsOf(body));
  const compared = recordings.map((each) => ({
    ...each,
    changes: [
      ...(each.route === route ? [] : [`the route is ${each.route}`]),
      ...[...each.facts].filter((fact) => !sent.has(fact)).map((fact) => `it has ${fact}`),
      ...[...sent].filter((fact) => !each.facts.has(fact)).map((fact) => `you sent ${fact}`),
    ],
  }));
  const { name, answer, changes } = compared.reduce((best, each) =>
    each.changes.length < best.changes.length ? each : best,
  );
  if (changes.length)
    throw problem(
      404,
      "not_recorded",
      `The nearest recorded request is ${name}, but ${changes.slice(0, 6).join("; ")}.`,
    );
  return answer;
}

/**
 * `play` is the recorded moves, one after another.
 * @param {Api["PlayRequest"]} request
 */
function play({ state, seats, max_steps }) {
  const meaning = String(factsOf(state).sort());
  const stored = recordings.find(
    ({ answer }) => answer.state && String(factsOf(answer.state).sort()) === meaning,
  );
  let update = { ...(stored?.answer ?? lookUp("POST /v1/games/roll", { state })), events: [] };
  for (let made = 0; made < (max_steps ?? Infinity); made++) {
    const { action, seat } = update.next ?? {};
    if (seat === undefined || seats?.includes(seat) === false) break;
    const moved = lookUp(`POST /v1/games/${action}`, { state: update.state });
    update = { ...moved, events: [...update.events, ...moved.events] };
  }
  return update;
}

const server = createServer(async (request, response) => {
  response.setHeader("Access-Control-Allow-Origin", "*");
  response.setHeader(
    "Access-Control-Allow-Headers",
    request.headers["access-control-request-headers"] ?? "*",
  );
  response.setHeader("Access-Control-Expose-Headers", "X-Request-ID");
  response.setHeader("X-Request-ID", request.headers["x-request-id"] ?? "mock");
  if (request.method === "OPTIONS") return void response.writeHead(204).end();
  const route = `${request.method} ${request.url?.split("?")[0]}`;
  try {
    const body = /** @type {any} */ (request.method === "POST" ? await json(request) : undefined);
    const answer = route === "POST /v1/games/play" ? play(body) : lookUp(route, body);
    response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(answer));
  } catch (error) {
    const refusal =
      error instanceof Error
        ? problem(400, "malformed_json", error.message)
        : /** @type {Api["Problem"]} */ (error);
    response
      .writeHead(refusal.status, { "Content-Type": "application/problem+json" })
      .end(JSON.stringify(refusal));
  }
});
const port = Number(process.argv[2] ?? 4010);
server.listen(port, "127.0.0.1", () =>
  console.log(`The recorded games are at http://127.0.0.1:${port}`),
);
