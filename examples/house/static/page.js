// The page's small tools. Text reaches it only as text, so a name is never markup.

// The request may have been lost, or only its answer. The page cannot tell, so it does not guess.
export const NO_ANSWER = "The house has not answered, so this page may be out of date.";
export const CANNOT_CHECK =
  "This browser cannot check a game, so it is not safe to play here. You need https, and Chrome 137, Firefox 129, Safari 17 or later.";
const DOUBLE_TAP_MS = 450;
// Names and amounts, which a browser's translation must leave alone.
const UNTRANSLATED = /(\u2068[^\u2069]*\u2069|[^ ]*[\p{Sc}\u00a0][^ ]*)/u;

/** @type {(selector: string) => any} */
export const $ = (selector) => document.querySelector(selector);

/** @param {string} text */
const partsOf = (text) =>
  text.split(UNTRANSLATED).map((textContent, place) => {
    if (place % 2 === 0) return textContent;
    return Object.assign(document.createElement("span"), { textContent, translate: false });
  });

/** @type {(tag: string, text: string) => HTMLElement} */
export function element(tag, text) {
  const made = document.createElement(tag);
  made.append(...partsOf(text));
  return made;
}

/** @type {Map<string, string>} Setting a text again would make a screen reader repeat it. */
const shown = new Map();

/** @type {(place: string, text: string) => boolean} */
const isNews = (place, text) => shown.get(place) !== text && Boolean(shown.set(place, text));

/** @type {(place: string, lines: string[]) => void} */
export function fill(place, lines) {
  if (isNews(place, lines.join("\n")))
    $(place).replaceChildren(...lines.map((line) => element("li", line)));
}

/** @type {(message: string, place?: string) => void} */
export function say(message, place = "#trouble") {
  if (isNews(place, message)) $(place).replaceChildren(...(message ? partsOf(message) : []));
}

export const waitASecond = () => new Promise((resolve) => setTimeout(resolve, 1000));

let lastTap = -Infinity;

/** @param {MouseEvent} tap A tap often brings another button under the finger. */
function ignoreSecondTap(tap) {
  // A `detail` of 0 is the keyboard.
  if (!tap.detail || !(/** @type {Element} */ (tap.target).closest("button"))) return;
  if (tap.timeStamp - lastTap > DOUBLE_TAP_MS) return void (lastTap = tap.timeStamp);
  tap.preventDefault();
  tap.stopPropagation();
}
addEventListener("click", ignoreSecondTap, { capture: true });
