// The page's other modules need the player's side, which comes from the service. So this one
// stands apart from them, and can say that the service is down.
import { DOWN, say, waitASecond } from "./page.js";

try {
  await import("./play.js");
} catch {
  say(DOWN);
  do await waitASecond();
  while (!(await fetch("verify/player.js").catch(() => undefined))?.ok);
  // A browser does not try a failed import again.
  location.reload();
}
