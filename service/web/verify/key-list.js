// The keys that this device remembers, each with a way to forget it.
import { knownKeys, setKnown } from "./keys.js";
import { $ } from "./report.js";

/** @param {(key: string) => void} onForget */
export function drawKnownKeys(onForget) {
  const items = knownKeys().map((key) => {
    const [item, forget] = [document.createElement("li"), document.createElement("button")];
    Object.assign(forget, { type: "button", textContent: "Forget" });
    forget.setAttribute("aria-label", `Forget the key that begins ${key.slice(0, 8)}`);
    forget.onclick = () => {
      setKnown(key, false);
      drawKnownKeys(onForget);
      onForget(key);
    };
    item.append(`${key.slice(0, 16)}…`, forget);
    return item;
  });
  $("#known").hidden = !items.length;
  $("#known ul").replaceChildren(...items);
}
