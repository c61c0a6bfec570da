// A tap often changes what is under the finger. The rest of a double tap must not land on that.

export const DOUBLE_TAP_MS = 450;
const FINGER_PIXELS = 24;
let last;

const controlOf = ({ target }) => target.closest("label")?.control ?? target.closest("button, a, summary") ?? target;

function isStray(tap) {
  const isNear = last && Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < FINGER_PIXELS;
  if (!isNear || tap.timeStamp - last.time >= DOUBLE_TAP_MS) return false;
  const control = controlOf(tap);
  // A button acts once, unless it is meant to be tapped several times running.
  return control !== last.control || control.matches("button:not([data-repeats])");
}

export function ignoreStrayTaps() {
  const guard = (tap) => {
    // A `detail` of 0 is the keyboard.
    if (!tap.detail) return;
    if (isStray(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else if (tap.type === "click" && !tap.target.closest("[aria-disabled=true]")) {
      last = { control: controlOf(tap), x: tap.clientX, y: tap.clientY, time: tap.timeStamp };
    }
  };
  // A field takes the focus, and a menu opens, before the click.
  for (const type of ["mousedown", "click"]) document.addEventListener(type, guard, { capture: true });
  document.addEventListener("keydown", () => (last = undefined), { capture: true });
}
