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
 * @property {string} [onlyFor] If given, they may record and strike only this person's payments.
 */

/** @type {(label: string, about: string, onclick: () => void) => HTMLElement} */
export function button(label, about, onclick) {
  const made = Object.assign(element("button", "", label), { type: "button", onclick });
  made.setAttribute("aria-label", about);
  return made;
}

/** @type {(actions: Actions, payment: Pick<Payment, "from" | "to">) => boolean} */
export const isTheirs = ({ onlyFor }, { from, to }) =>
  onlyFor === undefined || [from, to].map(look).includes(look(onlyFor));

/** @type {(actions: Actions, line: Line) => boolean} */
export const mayStrike = (actions, line) =>
  line.kind === "payment" ? isTheirs(actions, line) : actions.onlyFor === undefined;
