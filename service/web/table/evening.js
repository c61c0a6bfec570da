// The table's evening: its card, and the questions that go with changing it.
import { $, all } from "../shared/dom.js";
import { drawCard } from "../shared/evening/card.js";
import { mentionsIn, peopleIn, withStrike } from "../shared/evening/lines.js";
import { afresh, asShown, eveningOf, isBeingSettled, isPotInPlay } from "./saved-evening.js";
import { describeAbsentShares, describePot, describeStakes } from "../shared/evening/sentences.js";
import { potWithinReach, tallyOf } from "../shared/evening/tally.js";
import { look, tidy } from "../shared/names.js";
import { isAgreed } from "../shared/question.js";
import { isStale, save, saved } from "./saves.js";

/** @import { Line, Pot } from "../shared/evening/lines.js" */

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
export const aboutThePot = (pot) =>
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
