// The one button that leads to the next game, and the line that says who is in it.
import { $ } from "../web/shared/dom.js";
import { inSentence } from "../web/shared/names.js";
import { offerAtPrice } from "../web/shared/priced.js";
import { list } from "../web/shared/words.js";
import { isNextPractice, priceOf } from "./choice.js";

/** @import { Person, Send, View } from "./relay.js" */

/** @type {string | undefined} The price of a game, as it was last drawn. */
let lastPrice;
let wasAsked = false;

/** @type {(view: View, send: Send) => void} */
export function drawNextGame({ room, me, away }, send) {
  const isOffered = Boolean(me.person) && !room.update?.next;
  const price = isNextPractice(room) ? "" : priceOf(room);
  // Without money nobody says that they are in, so only those who are away sit out.
  const out = price ? room.undecided : away.filter((id) => id !== me.person);
  const awaited = room.people.filter(({ id }) => out.includes(id));
  const players = room.people.filter(({ id, gone }) => !gone && !out.includes(id));
  const isAsked = isOffered && out.includes(me.person ?? "");
  /** @param {Person[]} people */
  const named = (people) =>
    list(people.map(({ id, name }) => (id === me.person ? "you" : inSentence(name))));

  const canStart = players.length >= 2 || !awaited.length;
  const start = awaited.length && canStart ? `Start without ${named(awaited)}` : "Start";
  const label = isAsked ? `I’m in for ${price}` : start;
  const action = isAsked
    ? () => send("agree", { version: room.version })
    : () => send("start", { version: room.version, without: out });
  $("#next-game").hidden = !isOffered;
  $("#start").textContent = label;
  // With the label, so that a second tap on "I'm in" does not start the game.
  offerAtPrice($("#start"), `${label} ${price}`, isAsked || canStart ? action : undefined);
  $("#back-out").hidden = isAsked || !price;
  $("#back-out").onclick = () => send("agree", { is_in: false });
  const whoIsIn = players.length ? `In${price && ` for ${price}`}: ${named(players)}. ` : "";
  $("#who-is-in").textContent = awaited.length
    ? `${whoIsIn}Waiting for ${named(awaited)}.`
    : `Everyone is in${price && ` for ${price}`}.`;
  announce(priceOf(room), isAsked);
}

/** @type {(price: string, isAsked: boolean) => void} */
function announce(price, isAsked) {
  const hasChanged = lastPrice !== undefined && price !== lastPrice;
  if (hasChanged || isAsked !== wasAsked) {
    $("#next-announcer").textContent = [
      hasChanged && `The stakes have changed: a game now costs ${price || "nothing"}.`,
      isAsked && `To play the next game, say that you are in for ${price}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
  [lastPrice, wasAsked] = [price, isAsked];
}
