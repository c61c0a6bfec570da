// What the browser keeps, since the server keeps nothing. All of this page's tabs share it.

const keyOf = (name) => `left-center-right ${location.pathname} ${name}`.trim();
// With storage blocked or full, play goes on, and only a reload forgets it.
const unsaved = new Map();

export function write(name, value) {
  unsaved.set(name, value);
  saveTheRest();
}

export function saveTheRest() {
  for (const [name, value] of unsaved) {
    try {
      localStorage.setItem(keyOf(name), JSON.stringify(value));
      unsaved.delete(name);
    } catch {
      // It stays in `unsaved`.
    }
  }
  dispatchEvent(new CustomEvent("saving", { detail: { hasFailed: unsaved.size > 0 } }));
}

export function read(name) {
  try {
    return unsaved.get(name) ?? JSON.parse(localStorage.getItem(keyOf(name))) ?? undefined;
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
