// A phone whose screen goes dark misses its countdown. Browsers allow this only on a secure page.

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;
let isStillWanted = false;

/** @param {boolean} isWanted */
export function keepAwake(isWanted) {
  isStillWanted = isWanted;
  if (isWanted && !document.hidden) lock ??= navigator.wakeLock?.request("screen").catch(ifRefused);
  else {
    lock?.then((held) => held?.release());
    lock = undefined;
  }
}

/** @param {Error} error WebKit refuses without a recent tap. Any phone may refuse, to save battery. */
function ifRefused(error) {
  if (error.name !== "NotAllowedError") throw error;
  return (lock = undefined);
}

document.addEventListener("click", () => keepAwake(isStillWanted));
// The browser lets go by itself when the page is hidden.
document.addEventListener("visibilitychange", () => keepAwake(false));
