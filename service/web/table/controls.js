// Offers `next` to a person, and resolves with the fields of the move that they choose.
import { $, element, offer } from "../shared/dom.js";
import { valuesOf } from "./help.js";
import { option } from "../shared/options.js";
import { die } from "../shared/table.js";
import { offerSeats, stillAvailable, timesPicked, withdrawSeats } from "../shared/takes.js";
import { DOUBLE_TAP_MS } from "../shared/taps.js";
import { counted, prompt } from "../shared/words.js";

const act = $("#act");
const realDiceBox = $("#options [data-option=realDice]");
let undoMove;
let lastUndo = -Infinity;

export function offerAct(label, action) {
  act.textContent = label;
  offer(act, action);
}

/** If what had the focus is gone, give it to a seat that can be picked, or the main button. */
export function keepFocus() {
  const holder = document.activeElement;
  if (holder === document.body || holder.disabled || !holder.offsetParent) {
    ($(".seat:enabled") ?? act).focus({ preventScroll: true });
  }
}

/** Take back every offer of a move, so that a second tap finds nothing to do. */
export function withdraw() {
  offer(act);
  offerUndo();
  realDiceBox.onchange = null;
  $("#own-dice").hidden = !option("realDice");
  for (const button of $("#faces").children) offer(button);
  $("#entered").textContent = "";
  withdrawSeats();
  keepFocus();
}

/** What Undo does when no die or pick is waiting to be taken back. */
export function setUndoMove(action) {
  undoMove = action;
  offerUndo();
}

function offerUndo(picks = [], refresh) {
  const undo = ({ timeStamp }) => {
    const isDoubleTap = timeStamp - lastUndo < DOUBLE_TAP_MS;
    lastUndo = timeStamp;
    if (picks.length) {
      picks.pop();
      refresh();
    } else if (!isDoubleTap) undoMove();
  };
  offer($("#undo"), Boolean(picks.length || undoMove) && undo);
}

/** A button for each face, with the numbers that stand for it on an ordinary die. */
export function drawFaces(variant) {
  const buttons = [...new Set(variant.faces)].map((face) => {
    const button = die(face, "button");
    Object.assign(button.dataset, { face, repeats: "" });
    button.append(element("small", "", valuesOf(face, variant).join(" ")));
    return button;
  });
  $("#faces").replaceChildren(...buttons);
}

export const chooseRoll = (next) =>
  new Promise((choose) => {
    const faces = [];
    const refresh = () => {
      const own = option("realDice");
      const left = next.dice - faces.length;
      $("#own-dice").hidden = !own;
      $("#entered").textContent = faces.join(", ") || "Tap each die’s face or number, in order.";
      offerUndo(own ? faces : [], refresh);
      for (const button of $("#faces").children) {
        const enter = () => {
          faces.push(button.dataset.face);
          refresh();
        };
        offer(button, left && enter);
      }
      if (!own) offerAct(`Roll ${counted(next.dice, "die", "dice")}`, () => choose({}));
      else if (left) offerAct(`Enter ${counted(left, "die", "dice")}`);
      else offerAct("Play this roll", () => choose({ faces }));
    };
    realDiceBox.onchange = refresh;
    refresh();
  });

export const chooseTake = (update) =>
  new Promise((choose) => {
    const { next, state } = update;
    const take = [];
    const held = (number) => state.players[number].chips - timesPicked(number, take);
    const pick = (number) => (take.push(number) === next.chips ? choose({ take }) : refresh());
    const refresh = () => {
      $("#prompt").textContent = prompt(update, false, take.length);
      offerSeats(next, take, pick);
      // The server's default take would choose both chips anew, so the second is chosen here.
      const richest = stillAvailable(next, take).reduce((best, number) => (held(number) > held(best) ? number : best));
      if (take.length) offerAct("Choose the other for me", () => pick(richest));
      else offerAct("Choose for me", () => choose({}));
      offerUndo(take, refresh);
      keepFocus();
    };
    // This sends the focus on to the seats, where the choice is made.
    act.blur();
    refresh();
  });
