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
 * @property {string[]} [onlyFor] In a room, the viewer's names. They have only those people's rights.
 * @property {boolean} [isRemoved] They were removed from the room.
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

/** @type {(actions: Actions, payment: Pick<Payment, "from" | "to">) => boolean} */
export const mayRecord = (actions, { from, to }) =>
  isTheirs(actions, to) || (isTheirs(actions, from) && !actions.isRemoved);

/** @type {(actions: Actions, line: Line) => boolean} For a struck line, whether they may put it back. */
export function mayStrike(actions, line) {
  if (line.kind === "payment") {
    const isOwnRecord = line.by === line.from && isTheirs(actions, line.from);
    return isTheirs(actions, line.to) || (isOwnRecord && !line.isStruck);
  }
  if (line.kind !== "game") return isTheirs(actions);
  const { players, result } = line.state;
  return isTheirs(actions, players[result?.winner_seat ?? -1]?.name);
}
