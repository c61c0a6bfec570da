// The table's evening: its card, and the questions that go with changing it.
import { $, all } from "../shared/dom.js";
import { drawCard } from "../shared/evening/card.js";
import {
  hasHappened,
  isLongAgo,
  lastPlayed,
  mentionsIn,
  peopleIn,
  withStrike,
} from "../shared/evening/lines.js";
import {
  afresh,
  asShown,
  changesOfName,
  eveningOf,
  isBeingSettled,
  isPotInPlay,
  withNewGame,
} from "./saved-evening.js";
import { settlingOf } from "../shared/evening/settling.js";
import {
  describeAbsentShares,
  describeDate,
  describePot,
  describeStakes,
} from "../shared/evening/sentences.js";
import { potWithinReach, tallyOf } from "../shared/evening/tally.js";
import { inSentence, look, tidy } from "../shared/names.js";
import { ask, isAgreed } from "../shared/question.js";
import { isStale, save, saved } from "./saves.js";

/** @import { Line, Pot } from "../shared/evening/lines.js" */

/** The answer of `eveningForNewGame` when the game should be set up again, with the pot. */
export const PLAY_FOR_THE_POT = Symbol();
/** Its answer when the game should be set up again with no pot, as the first of a new evening. */
export const NEW_EVENING = Symbol();
/** @type {() => void} */
let redraw;

/** @param {() => void} onChange Draws whatever else follows from the evening. */
export function prepareEvening(onChange) {
  redraw = onChange;
  $("#give-back").onclick = giveBack;
  $("#afresh").onclick = startAfresh;
}

/** @param {boolean} [isPractice] */
export const potOnOffer = (isPractice) => potWithinReach(tallyOf(eveningOf(saved())), isPractice);

/** @param {string[]} seated */
export const absentShares = (seated) => describeAbsentShares(tallyOf(eveningOf(saved())), seated);

/** @param {Api["State"]} state As it is shown. */
export const aboutALeaversStake = (state) =>
  state.stakes
    ? `Their stake stays in the prize, and they owe it when the game ends. The stakes are ${describeStakes(state, potOnOffer())}.`
    : "";

/** @param {Element} after The part of the screen that it goes below. */
export function drawEvening(after) {
  const game = saved();
  if (after.nextElementSibling !== $("#evening")) after.after($("#evening"));
  $("#evening").hidden = !game;
  $("#give-back").hidden = !potOnOffer() || isPotInPlay(game);
  drawCard(
    eveningOf(game),
    {
      pay: (payment) => addLine({ kind: "payment", ...payment }),
      strike: (place, isStruck) => change((lines) => withStrike(lines, place, isStruck)),
      rename,
    },
    game && isPotInPlay(game)
      ? `This game is being played for it. ${absentShares(seatedIn(game))}`.trim()
      : "Play for it, or give it back.",
  );
}

/** @param {import("./saved-evening.js").Save} game */
const seatedIn = (game) => asShown(game, game.state).players.map(({ name }) => name);

/**
 * @param {(lines: Line[]) => Line[]} edit
 * @param {object} rest Any other change to the save.
 */
function change(edit, rest = {}) {
  // If another tab got in first, this was asked of an evening that is no longer the one.
  if (isStale()) return;
  const before = eveningOf(saved());
  save({ ...saved(), ...rest, evening: edit(before) });
  renameInTheForm(mentionsIn(before), mentionsIn(eveningOf(saved())));
  redraw();
}

/**
 * A rename, or striking one out, changes the names of the same mentions. The next game follows.
 * @type {(before: string[], after: string[]) => void}
 */
function renameInTheForm(before, after) {
  if (before.length !== after.length || String(before) === String(after)) return;
  for (const row of all("#players li")) {
    const field = $("[name=name]", row);
    const place = before.map(look).lastIndexOf(look(field.value));
    if (before[place] !== after[place] && !$("[name=computer]", row).checked)
      field.value = after[place];
  }
  $("#setup").dispatchEvent(new Event("input"));
}

/** @param {() => void} undo Takes back the last move. */
export async function undoIfAgreed(undo) {
  const note =
    "Payments have been recorded since it ended. They stay, and every debt is worked out again.";
  const mustAsk = !isStale() && isBeingSettled(saved());
  if (!mustAsk || (await isAgreed("Take back the end of this game?", note, "Take it back"))) undo();
}

/** @param {Line} line */
const addLine = (line) => change((lines) => [...lines, { ...line, at: Date.now() }]);

/** @param {Pot} pot */
const aboutThePot = (pot) =>
  `It has ${describePot(pot)}. Given back, it goes to those who paid it.`;

async function giveBack() {
  const pot = potOnOffer();
  if (pot && (await isAgreed("Give the unwon pot back?", aboutThePot(pot), "Give it back"))) {
    addLine({ kind: "pot_back" });
  }
}

async function startAfresh() {
  const note =
    "The list, the wins and the debts are forgotten, so settle up first. A game in progress goes on, with any payments that wait for its end.";
  if (!(await isAgreed("Start a new evening?", note, "Forget them"))) return;
  // A game that belongs to the last evening cannot be reopened in this one.
  const undos = saved()?.state.phase === "finished" ? { earlier: [] } : {};
  change((lines) => afresh(lines, isPotInPlay(saved()), Date.now()), undos);
}

/** @param {string} from */
function rename(from) {
  const [dialog, field] = [$("#rename"), $("#new-name")];
  const others = peopleIn(eveningOf(saved())).filter((name) => name !== from);
  $("#other-names").replaceChildren(...others.map((name) => new Option(name)));
  field.value = from;
  field.oninput = () => field.setCustomValidity(look(field.value) ? "" : "Type a name.");
  field.oninput();
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  dialog.onclose = () => {
    const to = tidy(field.value);
    if (dialog.returnValue && to !== from) addLine({ kind: "rename", from, to });
  };
}

/**
 * The evening that a new game belongs to, after any questions. It is undefined if one is cancelled.
 * @param {Api["State"]} state The game's first.
 * @param {boolean} isPractice
 * @param {"same" | "new"} [answered] Which evening it is, if that has been answered already.
 */
export async function eveningForNewGame(state, isPractice, answered) {
  const evening = answered === "new" ? [] : eveningOf(saved());
  let lines = evening.filter(hasHappened);
  if (!answered && !isPractice && lines.length && isLongAgo(evening, Date.now())) {
    const unpaid = settlingOf(lines).length ? " Some of them are not paid yet." : "";
    const note = `The last game: ${describeDate(lastPlayed(evening))}. A new evening forgets its wins, any unwon pot, and its debts.${unpaid}`;
    const answer = await ask("Is this a new evening?", note, ["A new evening", "The same evening"]);
    if (answer === undefined) return undefined;
    if (answer === 0 && state.carried_pot) return NEW_EVENING;
    if (answer === 0) lines = [];
  }
  const pot = potWithinReach(tallyOf(lines), isPractice);
  if (pot && !state.carried_pot) {
    const absent = absentShares(state.players.map(({ name }) => name));
    const note = `${aboutThePot(pot)}${absent && ` If you play for it: ${absent}`}`;
    const answer = await ask("What about the unwon pot?", note, ["Play for it", "Give it back"]);
    if (answer === undefined) return undefined;
    if (answer === 0) return PLAY_FOR_THE_POT;
    lines = [...lines, { kind: "pot_back", at: Date.now() }];
  }
  const renames = isPractice ? [] : await correctedNames(lines, state);
  return renames && withNewGame([...lines, ...renames], state, isPractice, Date.now());
}

/** @type {(lines: Line[], state: Api["State"]) => Promise<Line[] | undefined>} */
async function correctedNames(lines, { players }) {
  const { newcomers, missing } = changesOfName(
    lines,
    players.map(({ name }) => name),
  );
  /** @type {Line[]} */
  const renames = [];
  for (const to of newcomers) {
    if (!missing.length) break;
    const note = "If you have corrected a name, its wins and debts go with it.";
    const answers = [...missing.map((name) => `The same as ${inSentence(name)}`), "Someone new"];
    const answer = await ask(`Who is ${inSentence(to)}?`, note, answers);
    if (answer === undefined) return undefined;
    for (const from of missing.splice(answer, 1))
      renames.push({ kind: "rename", from, to, at: Date.now() });
  }
  return renames;
}
