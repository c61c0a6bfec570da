// A tap often changes what is under the finger. The rest of a double tap must not land on that.

export const DOUBLE_TAP_MS = 450;
const FINGER_PIXELS = 24;
let last;

export function ignoreStrayTaps() {
  const guard = (tap) => {
    const button = tap.target.closest("button");
    // A `detail` of 0 is the keyboard.
    if (!tap.detail || !button) return;
    const isNear = last && Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PIXELS;
    if (isNear && button !== last.button && tap.timeStamp - last.time < DOUBLE_TAP_MS) {
      tap.preventDefault();
      tap.stopPropagation();
      last.time = tap.timeStamp;
    } else {
      last = { button, x: tap.clientX, y: tap.clientY, time: tap.timeStamp };
    }
  };
  document.addEventListener("click", guard, { capture: true });
}
