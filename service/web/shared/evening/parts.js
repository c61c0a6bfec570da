// What the parts of the evening's card share.
import { element } from "../dom.js";
import { look } from "../names.js";

/** @import { Line, Payment } from "./lines.js" */

/**
 * What the viewer may do. An action that is left out has no button.
 * @typedef {object} Actions
 * @property {(payment: Payment) => void} [pay]
 * @property {(place: number, isStruck: boolean) => void} [strike]
 * @property {(name: string) => void} [rename]
 * @property {string[]} [onlyFor] If given, only the payments to these people, and the games that they won.
 */

/** @type {(label: string, about: string, onclick: () => void) => HTMLElement} */
export function button(label, about, onclick) {
  const made = Object.assign(element("button", "", label), { type: "button", onclick });
  made.setAttribute("aria-label", about);
  return made;
}

/** @type {(actions: Actions, name?: string) => boolean} */
export const isTheirs = ({ onlyFor }, name = "") =>
  onlyFor === undefined || onlyFor.map(look).includes(look(name));

/** @type {(actions: Actions, line: Line) => boolean} */
export function mayStrike(actions, line) {
  if (line.kind !== "game") return isTheirs(actions, line.kind === "payment" ? line.to : "");
  const { players, result } = line.state;
  return isTheirs(actions, players[result?.winner_seat ?? -1]?.name);
}
