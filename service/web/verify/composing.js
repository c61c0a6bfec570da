// In a Japanese or Chinese input method, Enter confirms a word. It must not also submit the form.

// Safari ends the composition first, and then tells only by this code.
const INPUT_METHOD = 229;

export function ignoreComposingEnter() {
  /** @param {KeyboardEvent} press */
  const guard = (press) => {
    if (press.key !== "Enter" || !(press.isComposing || press.keyCode === INPUT_METHOD)) return;
    press.preventDefault();
    press.stopPropagation();
  };
  addEventListener("keydown", guard, { capture: true });
}
