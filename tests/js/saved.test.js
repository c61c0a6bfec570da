import assert from "node:assert/strict";
import { test } from "node:test";
import {
  afresh,
  asShown,
  eveningOf,
  isBeingSettled,
  morePotIn,
  resultOf,
  withNewGame,
} from "../../service/web/table/saved-evening.js";
import { chipsIn, tallyOf } from "../../service/web/shared/evening/tally.js";
import { caption } from "../../service/web/shared/words.js";
import { undone } from "../../service/web/table/undo.js";
import { upgraded } from "../../service/web/table/upgrade.js";
import { DOLLAR, debts, game, paid, wins } from "./support.js";

const PAIR = ["Mum", "Zoe"];
const unfinished = ({ state }) => ({ ...state, phase: "rolling", result: undefined });
const saveOf = (lines, { state }) => ({ state, evening: withNewGame(lines, state, false) });
const potIn = (save) => chipsIn(tallyOf(eveningOf(save)).pot);

test("taking back a game's last move takes back the giving back of its pot, and no payment", () => {
  const unwon = game(PAIR, "pot_carried");
  const save = { ...saveOf([], unwon), earlier: [{ state: unfinished(unwon) }] };
  save.evening.push(
    { kind: "pot_back" },
    { kind: "payment", from: "Mum", to: "Zoe", units: 5, currency: "USD" },
  );
  const [reopened] = undone(save);
  assert.deepEqual([potIn(save), potIn({ ...reopened, state: unwon.state })], [0, 6]);
  assert.deepEqual(debts(eveningOf({ ...reopened, state: unwon.state })), ["Zoe Mum 5"]);
});

test("a new evening keeps the game in progress, and the pot that it is for", () => {
  const rematch = game(PAIR, 1, { carried_pot: 6 });
  const save = saveOf([game(PAIR, 0), game(PAIR, "pot_carried")], { state: unfinished(rematch) });
  const evening = afresh(eveningOf(save), true, 1);
  assert.deepEqual(debts(evening), []);
  assert.deepEqual(debts(eveningOf({ evening, state: rematch.state })), ["Mum Zoe 600"]);
});

test("a new evening keeps what waits on the game in progress, and no other payment", () => {
  const won = game(PAIR, 1);
  const save = saveOf([won], { state: unfinished(won) });
  save.evening.push(paid("Mum", "Zoe", 500, 1), { kind: "rename", from: "Mum", to: "Ma" });
  const evening = afresh(eveningOf(save), false, 2);
  assert.deepEqual(debts(evening), []);
  assert.deepEqual(debts(eveningOf({ evening, state: won.state, movedAt: 3 })), ["Ma Zoe 100"]);
});

test("a rename in mid-game counts for that game, and for its rematch", () => {
  const save = saveOf([], game(["Grandam", "Zoe"], 1));
  save.evening.push({ kind: "rename", from: "Grandam", to: "Grandma" });
  assert.deepEqual(
    [debts(eveningOf(save)), asShown(save, save.state).players[0].name],
    [["Grandma Zoe 300"], "Grandma"],
  );
});

const entries = (...units) =>
  PAIR.map((name, seat) => ({ name, currency: "USD", units: units[seat] }));
const pot = { shares: PAIR.map((name) => ({ name, chips: 3 })), players: PAIR, stakes: DOLLAR };
const WITH_A_POT = { names: PAIR, winners: ["Zoe"], entries: entries(-600, 0), pot };

for (const [about, { state }, old, wanted, chips] of [
  ["a game with a computer", game(PAIR, 1), { computers: [0] }, ["Mum Zoe 300"], 0],
  [
    "a pot that was won",
    game(PAIR, 1, { carried_pot: 6 }),
    { tally: WITH_A_POT },
    ["Mum Zoe 900"],
    0,
  ],
  ["a pot left out of a void", game(PAIR, "void"), { tally: WITH_A_POT }, ["Mum Zoe 300"], 0],
  [
    "a pot that grew",
    game(PAIR, "pot_carried", { carried_pot: 6 }),
    { tally: WITH_A_POT },
    ["Mum Zoe 300"],
    12,
  ],
  ["a pot given back", game(PAIR, "pot_carried"), { potGivenBack: true }, [], 0],
  ["an evening started afresh", game(PAIR, 1), { tally: WITH_A_POT, isUncounted: true }, [], 0],
  [
    "a pot of release 1.1.0",
    game(PAIR, 1, { carried_pot: 5 }),
    { version: undefined },
    ["Mum Zoe 600"],
    0,
  ],
]) {
  test(`an earlier release's save keeps its worth: ${about}`, () => {
    const save = upgraded({ version: 2, state, earlier: [], ...old });
    assert.deepEqual([debts(eveningOf(save)), potIn(save)], [wanted, chips]);
  });
}

test("a new evening leaves behind a pot that no game is being played for", () => {
  assert.deepEqual(afresh([game(PAIR, "pot_carried")], false, 1), []);
});

test("the result has the pot that the evening has, and no money once it is struck out", () => {
  const rematch = game(PAIR, 1, { carried_pot: 6 });
  const payouts = [0, 1200].map((paid_out, seat) => ({ seat, paid_out, net: paid_out - 300 }));
  const netsIn = (save) =>
    resultOf(save, { ...rematch, payouts }).counted?.payouts.map(({ net }) => net);
  const save = saveOf([game(PAIR, "pot_carried")], rematch);
  assert.deepEqual(netsIn(save), [-300, 900]);
  save.evening[0].isStruck = true;
  assert.deepEqual(netsIn(save), [-300, 300]);
  save.evening[1].isStruck = true;
  assert.deepEqual([netsIn(save), netsIn({ ...save, evening: [] })], [undefined, undefined]);
});

test("the caption promises the pot that the evening will count", () => {
  const state = { ...unfinished(game(PAIR, 1, { carried_pot: 6 })), pot: 12, rules: {} };
  state.players = state.players.map((player) => ({ ...player, chips: 0 }));
  const save = saveOf([game(PAIR, "pot_carried")], { state });
  const prize = () => caption(state, { name: "" }, morePotIn(save)).split(" · ").at(-1);
  assert.equal(prize(), "$12.00 to win");
  save.evening[0].isStruck = true;
  assert.equal(prize(), "$6.00 to win");
});

test("only a payment that stands, after the game's end, makes Undo ask", () => {
  const payment = { kind: "payment", from: "Mum", to: "Zoe", units: 5, currency: "USD" };
  const save = saveOf([payment], game(PAIR, 1));
  const after = (line, state = save.state) =>
    isBeingSettled({ state, evening: [...save.evening, line] });
  assert.deepEqual(
    [after({ ...payment, isStruck: true }), after(payment, unfinished(save)), after(payment)],
    [false, false, true],
  );
});

test("the save's computers are kept with their game, and no rename reaches them", () => {
  const { state } = game(PAIR, 1);
  const save = { state, evening: withNewGame([], state, true), computers: [1] };
  save.evening.push({ kind: "rename", from: "Zoe", to: "Zo" });
  const later = withNewGame(eveningOf(save), unfinished(save), false);
  assert.deepEqual([asShown(save, save.state).players[1].name, wins(later)], ["Zoe", ["Mum 0"]]);
});
