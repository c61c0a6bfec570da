// The one button that leads to the next game, and the line that says who is in it.
import { $ } from "../web/shared/dom.js";
import { inSentence } from "../web/shared/names.js";
import { offerAtPrice } from "../web/shared/priced.js";
import { list } from "../web/shared/words.js";
import { isNextPractice, priceOf } from "./choice.js";

/** @import { Person, Send, View } from "./relay.js" */

// More names than this would not fit on the button.
const MOST_NAMED = 2;
/** @type {string | undefined} The price of a game, as it was last drawn. */
let lastPrice;
let wasAsked = false;

/** @type {(view: View, send: Send) => void} */
export function drawNextGame({ room, me, away }, send) {
  const isOffered = Boolean(me.person) && !room.update?.next;
  const price = isNextPractice(room) ? "" : priceOf(room);
  const isAsked = isOffered && room.undecided.includes(me.person ?? "");
  const absent = away.filter((id) => id !== me.person);
  const out = room.people.filter(({ id }) => [...room.undecided, ...absent].includes(id));
  const players = room.people.filter((person) => !person.gone && !out.includes(person));
  /** @param {Person} person */
  const nameOf = ({ id, name }) => (id === me.person ? "you" : inSentence(name));
  const notIn = out.map((each) => nameOf(each) + (absent.includes(each.id) ? " (away)" : ""));

  const canStart = players.length >= 2 || !out.length;
  const whom = out.length > MOST_NAMED ? `${out.length} people` : list(out.map(nameOf));
  const start = out.length && canStart ? `Start without ${whom}` : "Start";
  const label = isAsked ? `I’m in for ${price}` : start;
  const action = () => send(isAsked ? "agree" : "start", { version: room.version });
  $("#next-game").hidden = !isOffered;
  $("#start").textContent = label;
  // A new label counts as a new price, so a second tap on "I'm in" does not start the game.
  offerAtPrice($("#start"), `${label} ${price}`, isAsked || canStart ? action : undefined);
  $("#back-out").hidden = isAsked || !price;
  $("#back-out").onclick = () => send("agree", { is_in: false });
  const whoIsIn = `In${price && ` for ${price}`}: ${list(players.map(nameOf))}. `;
  $("#who-is-in").textContent = out.length
    ? `${players.length ? whoIsIn : ""}Not in: ${list(notIn)}.`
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
