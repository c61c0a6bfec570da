import { expect, test } from "vitest";

async function post(path, body) {
  const answer = await fetch(`${process.env.API_URL}/v1/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
  return answer.json();
}

test("a seeded game always ends in the same way", async () => {
  const players = [{ name: "Ana" }, { name: "Ben" }, { name: "Cy" }];
  let update = await post("games", {
    players,
    rules: { variant: "wild" },
    first_seat: 1,
    seed: "demo",
  });
  while (update.next) update = await post(`games/${update.next.action}`, { state: update.state });

  expect(update.state).toMatchObject({ step: 32, result: { winner_seat: 0 } });
});

const lastChip = {
  version: 1,
  rules: { variant: "classic" },
  players: [
    { name: "Ana", chips: 1 },
    { name: "Ben", chips: 2 },
  ],
  pot: 3,
  phase: "rolling",
  current_seat: 0,
  step: 9,
};

test("from a hand-written state, Ben wins when Ana loses her last chip", async () => {
  const { events } = await post("games/roll", { state: lastChip, faces: ["center"] });

  expect(events.at(-1)).toMatchObject({ type: "game_won", seat: 1 });
});

test("too many dice are refused", async () => {
  const problem = await post("games/roll", { state: lastChip, faces: ["dot", "dot"] });

  expect(problem).toMatchObject({ status: 409, code: "illegal_roll" });
});
