// The room's link: printed, as a QR code, and to copy or share.
import { $ } from "../web/shared/dom.js";
import { offerToCopy, offerToShare } from "../web/shared/handing-on.js";

/** @param {string} id */
export function drawInvitation(id) {
  const link = new URL(`?room=${id}`, location.origin + location.pathname).href;
  history.replaceState(null, "", `?room=${id}`);
  Object.assign($("#link"), { href: link, textContent: link });
  $("#qr").src = `rooms/${id}/qr.svg?${new URLSearchParams({ link })}`;
  $("#only-here").hidden = !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  offerToShare($("#share"), { url: link });
  offerToCopy($("#copy"), $("#link"));
}
