// The house's key, kept on this device so that the player enters it once. Storage may be blocked.

const NAME = "left-center-right house key";

/** @returns {string} */
export function recallKey() {
  try {
    return localStorage.getItem(NAME) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key An empty one is forgotten. */
export function rememberKey(key) {
  try {
    localStorage.setItem(NAME, key);
  } catch {
    // Then the player enters it again next time.
  }
}
