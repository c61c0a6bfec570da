// Keeps a browser's translation off names and amounts. It would turn Will into a verb, or $ into €.
// Sentences are built as plain text, so they are marked here, as they reach the page.

const SKIPPED = "[translate=no], font, option, textarea, script, noscript, pre";
// Text between these marks is a name. `money` writes a symbol or a no-break space, and no other space.
const ISOLATED = "\\u2068[^\\u2069]*\\u2069";
const AMOUNT = "(?=[^ ]{0,40}\\p{Nd})[^ ]{0,40}[\\p{Sc}\\u00a0][^ ]*";

/** @type {Set<string>} */
const names = new Set();
/** @type {RegExp | undefined} */
let pattern;
/** @type {WeakSet<Element>} Those that are marked themselves, since they hold nothing else. */
const markedWhole = new WeakSet();

/** @param {string[]} more Names that may stand in a sentence with no marks around them. */
export function keepNames(more) {
  const before = names.size;
  for (const name of more) if (name) names.add(name);
  if (names.size > before) pattern = undefined;
}

function patternOfKept() {
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const kept = [ISOLATED, ...escaped.map((name) => `${name}(?!\\p{L})`), AMOUNT];
  return new RegExp(`(^|[ (])(${kept.join("|")})`, "gu");
}

/** @param {Node} node */
function mark(node) {
  if (!(node instanceof Text)) return [...node.childNodes].forEach(mark);
  const parent = node.parentElement;
  if (parent && markedWhole.delete(parent)) parent.removeAttribute("translate");
  if (!parent || parent.closest(SKIPPED)) return;
  // Plain text, the character before a match, the match, and so on.
  const pieces = node.data.split((pattern ??= patternOfKept()));
  if (pieces.length === 1) return;
  if (pieces[2] === parent.textContent) {
    markedWhole.add(parent);
    return parent.setAttribute("translate", "no");
  }
  const parts = pieces.map((text, place) => (place % 3 === 2 ? untranslated(text) : text));
  if (!/flex|grid/.test(getComputedStyle(parent).display)) return node.replaceWith(...parts);
  // There, each part would be laid out by itself.
  const whole = document.createElement("span");
  whole.append(...parts);
  node.replaceWith(whole);
}

/** @param {string} textContent */
function untranslated(textContent) {
  const part = Object.assign(document.createElement("data"), { textContent });
  part.setAttribute("translate", "no");
  return part;
}

export function guardFromTranslation() {
  const observer = new MutationObserver((changes) => {
    for (const { addedNodes } of changes) addedNodes.forEach(mark);
    // Those are the changes that were just made here.
    observer.takeRecords();
  });
  observer.observe(document.body, { childList: true, subtree: true });
}
