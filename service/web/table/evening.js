// The table's evening: its card, and the questions that go with changing it.
import { $, all } from "../shared/dom.js";
import { drawCard } from "../shared/evening/card.js";
import { hasHappened, isLongAgo, withStrike } from "../shared/evening/lines.js";
import { afresh, eveningOf, isPotInPlay, withNewGame } from "./saved-evening.js";
import { describeDate, describePot } from "../shared/evening/sentences.js";
import { potWithinReach, standings, tallyOf } from "../shared/evening/tally.js";
import { look, tidy } from "../shared/names.js";
import { ask, isAgreed } from "../shared/question.js";
import { isStale, save, saved } from "./saves.js";

/** @import { Line, Pot } from "../shared/evening/lines.js" */

/** The answer of `eveningForNewGame` when the game should be set up again, with the pot. */
export const PLAY_FOR_THE_POT = Symbol();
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
    isPotInPlay(game) ? "This game is being played for it." : "Play for it, or give it back.",
  );
}

/**
 * @param {(lines: Line[]) => Line[]} edit
 * @param {object} rest Any other change to the save.
 */
function change(edit, rest = {}) {
  // If another tab got in first, this was asked of an evening that is no longer the one.
  if (isStale()) return;
  save({ ...saved(), ...rest, evening: edit(eveningOf(saved())) });
  redraw();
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
    "The list, the wins and the debts are forgotten, so settle up first. A game in progress goes on.";
  if (!(await isAgreed("Start a new evening?", note, "Forget them"))) return;
  // A game that belongs to the last evening cannot be reopened in this one.
  const undos = saved()?.state.phase === "finished" ? { earlier: [] } : {};
  change((lines) => afresh(lines, isPotInPlay(saved()), Date.now()), undos);
}

/** @param {string} from */
function rename(from) {
  const [dialog, field] = [$("#rename"), $("#new-name")];
  const others = standings(tallyOf(eveningOf(saved()))).filter(({ name }) => name !== from);
  $("#other-names").replaceChildren(...others.map(({ name }) => new Option(name)));
  field.value = from;
  field.oninput = () => field.setCustomValidity(look(field.value) ? "" : "Type a name.");
  field.oninput();
  dialog.returnValue = "";
  dialog.showModal();
  field.select();
  dialog.onclose = () => {
    const to = tidy(field.value);
    if (!dialog.returnValue || to === from) return;
    // Or the next game would bring the old name back.
    for (const seat of all("#players [name=name]")) {
      if (look(seat.value) === look(from)) seat.value = to;
    }
    $("#setup").dispatchEvent(new Event("input"));
    addLine({ kind: "rename", from, to });
  };
}

/**
 * The evening that a new game belongs to, after any questions. It is undefined if one is cancelled.
 * @param {Api["State"]} state The game's first.
 * @param {boolean} isPractice
 * @param {boolean} isSameEvening Whether that has been answered already.
 */
export async function eveningForNewGame(state, isPractice, isSameEvening) {
  let lines = eveningOf(saved()).filter(hasHappened);
  if (!isSameEvening && isLongAgo(lines, Date.now())) {
    const last = describeDate(Math.max(...lines.map(({ at = 0 }) => at)));
    const note = `The last line of the list: ${last}. A new evening forgets its wins and debts.`;
    const answer = await ask("Is this a new evening?", note, ["A new evening", "The same evening"]);
    if (answer === undefined) return undefined;
    if (answer === 0) lines = afresh(lines, Boolean(state.carried_pot), Date.now());
  }
  const pot = potWithinReach(tallyOf(lines), isPractice);
  if (pot && !state.carried_pot) {
    const answer = await ask("What about the unwon pot?", aboutThePot(pot), [
      "Play for it",
      "Give it back",
    ]);
    if (answer === undefined) return undefined;
    if (answer === 0) return PLAY_FOR_THE_POT;
    lines = [...lines, { kind: "pot_back", at: Date.now() }];
  }
  return withNewGame(lines, state, isPractice);
}
