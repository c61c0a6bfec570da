// The page's other modules need `player.js`, which comes from the service. So this one stands apart
// from them, and can say why they did not start.
import { CANNOT_CHECK, NO_ANSWER, say, waitASecond } from "./page.js";

try {
  await import("./play.js");
} catch (error) {
  // A module that did not arrive is a TypeError, and one that is too new for the browser is not.
  say(error instanceof TypeError ? NO_ANSWER : CANNOT_CHECK);
  if (!(error instanceof TypeError)) throw error;
  for (let answer; !answer?.ok; await waitASecond()) {
    answer = await fetch("verify/player.js").catch(() => undefined);
    say((await answer?.json().catch(() => undefined))?.detail ?? NO_ANSWER);
  }
  // A browser does not try a failed import again.
  location.reload();
}
