// The page's other modules need `player.js`, which comes from the service. So this one stands apart
// from them, and can say why they did not start.
import { CANNOT_CHECK, DOWN, say, waitASecond } from "./page.js";

try {
  await import("./play.js");
} catch (error) {
  // A module that did not arrive is a TypeError, and one that is too new for the browser is not.
  say(error instanceof TypeError ? DOWN : CANNOT_CHECK);
  if (!(error instanceof TypeError)) throw error;
  do await waitASecond();
  while (!(await fetch("verify/player.js").catch(() => undefined))?.ok);
  // A browser does not try a failed import again.
  location.reload();
}
