// Text only ever reaches the page through textContent, so a name is never markup.

export const $ = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

export const copyOf = (template) => $(template).content.firstElementChild.cloneNode(true);

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Give a button something to do, or nothing. `disabled` would throw the keyboard's focus off it. */
export function offer(button, action) {
  button.setAttribute("aria-disabled", String(!action));
  button.onclick = action || null;
}
