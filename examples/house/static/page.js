// The page's small tools. Text reaches it only through textContent, so a name is never markup.

export const DOWN =
  "The game service is down. No clock is running, and this page goes on once it is back.";
const DOUBLE_TAP_MS = 450;

/** @type {(selector: string) => any} */
export const $ = (selector) => document.querySelector(selector);

/** @type {(tag: string, text: string) => HTMLElement} */
export const element = (tag, text) =>
  Object.assign(document.createElement(tag), { textContent: text });

/** @type {(selector: string, lines: string[]) => void} */
export const fill = (selector, lines) =>
  $(selector).replaceChildren(...lines.map((line) => element("li", line)));

/** @type {(message: string, place?: string) => void} */
export function say(message, place = "#trouble") {
  // Setting it again would make a screen reader repeat it.
  if ($(place).textContent !== message) $(place).textContent = message;
  $(place).hidden = !message;
}

export const waitASecond = () => new Promise((resolve) => setTimeout(resolve, 1000));

/** @type {ReturnType<typeof setTimeout> | undefined} */
let waking;

/** Buttons ignore taps for a moment, since another may have just come under the finger. */
export function holdTaps() {
  /** @param {boolean} isHeld */
  const hold = (isHeld) =>
    document.querySelectorAll("button").forEach((button) => (button.ariaDisabled = `${isHeld}`));
  hold(true);
  clearTimeout(waking);
  waking = setTimeout(() => hold(false), DOUBLE_TAP_MS);
}

/** @param {MouseEvent} tap */
function ignoreHeldTap(tap) {
  const button = /** @type {Element} */ (tap.target).closest("button");
  // A `detail` of 0 is the keyboard.
  if (!button || !tap.detail) return;
  if (button.ariaDisabled !== "true") return holdTaps();
  tap.preventDefault();
  tap.stopPropagation();
}
addEventListener("click", ignoreHeldTap, { capture: true });
