// Buttons that hand a text or a link on to friends.

/**
 * The button is hidden where the browser has no share sheet.
 * @type {(button: HTMLElement, data: ShareData) => void}
 */
export function offerToShare(button, data) {
  button.hidden = !navigator.share;
  // Closing the sheet without sharing counts as a failure.
  button.onclick = () => navigator.share(data).catch(() => {});
}

/** @type {(button: HTMLElement, source: HTMLElement) => void} */
export function offerToCopy(button, source) {
  button.onclick = () => {
    // A page on plain http, as on a home network, has no `navigator.clipboard`.
    getSelection()?.selectAllChildren(source);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  };
}
