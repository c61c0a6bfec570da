// What the browser keeps, since the server keeps nothing. All of this page's tabs share it.

const keyOf = (name) => `left-center-right ${location.pathname} ${name}`.trim();
// With storage blocked or full, play goes on, and only a reload forgets it.
const unsaved = new Map();

/** If another tab has written while this waited, `merge(base, value, theirs)` is saved in its place. */
export function write(name, value, merge) {
  unsaved.set(name, { base: unsaved.has(name) ? unsaved.get(name).base : stored(name), value, merge });
  saveTheRest();
}

export function saveTheRest() {
  for (const [name, waiting] of unsaved) {
    const [base, theirs] = [waiting.base, stored(name)];
    if (waiting.merge && theirs !== base) {
      Object.assign(waiting, { base: theirs, value: waiting.merge(parsed(base), waiting.value, parsed(theirs)) });
    }
    try {
      localStorage.setItem(keyOf(name), JSON.stringify(waiting.value));
      unsaved.delete(name);
    } catch {
      // It stays in `unsaved`.
    }
  }
  dispatchEvent(new CustomEvent("saving", { detail: { hasFailed: unsaved.size > 0 } }));
}

export const read = (name) => unsaved.get(name)?.value ?? parsed(stored(name));

function stored(name) {
  try {
    return localStorage.getItem(keyOf(name));
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Call `listener` whenever another tab may have written. */
export function watch(listener) {
  addEventListener("storage", listener);
  // A page that was frozen, or kept for the Back button, has heard nothing meanwhile.
  addEventListener("pageshow", listener);
  document.addEventListener("visibilitychange", listener);
}
