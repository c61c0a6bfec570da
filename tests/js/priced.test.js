import assert from "node:assert/strict";
import { test } from "node:test";
import { offerAtPrice } from "../../service/web/shared/priced.js";

globalThis.window = globalThis;

test("a tap counts at once at a first price, and not just after the price has changed", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [button, taps] = [{ setAttribute() {} }, []];
  const tapAfter = (ms, price) => {
    offerAtPrice(button, price, () => taps.push(price));
    t.mock.timers.tick(ms);
    button.onclick?.();
  };
  tapAfter(0, "$1");
  tapAfter(400, "$5");
  // A redraw does not end the wait, and another price starts it again.
  tapAfter(399, "$5");
  tapAfter(799, "$9");
  assert.deepEqual(taps, ["$1"]);
  tapAfter(1, "$9");
  assert.deepEqual(taps, ["$1", "$9"]);
});
