// The room's link: printed, as a QR code, and to copy or share.
import { $ } from "../web/shared/dom.js";

/** @param {string} id */
export function drawInvitation(id) {
  const link = new URL(`?room=${id}`, location.origin + location.pathname).href;
  history.replaceState(null, "", `?room=${id}`);
  Object.assign($("#link"), { href: link, textContent: link });
  $("#qr").src = `rooms/${id}/qr.svg?${new URLSearchParams({ link })}`;
  $("#only-here").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  $("#share").hidden = !navigator.share;
  // Closing the sheet without sharing counts as a failure.
  $("#share").onclick = () => navigator.share({ url: link }).catch(() => {});
  $("#copy").onclick = () => {
    // A page on plain http, as on a home network, has no `navigator.clipboard`.
    getSelection()?.selectAllChildren($("#link"));
    $("#copy").textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  };
}
