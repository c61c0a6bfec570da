// Shows a room's game with the table's own modules, and offers this phone's move.
import { animate } from "../web/animate.js";
import "../web/bar.js";
import { $, element, offer } from "../web/dom.js";
import { layFelt } from "../web/felt.js";
import { drawRoll, drawState, seatPlayers } from "../web/table.js";
import { offerSeats, withdrawSeats } from "../web/takes.js";
import { counted, hint, prompt, tell, whyIdle } from "../web/words.js";

/** @import { Room } from "./relay.js" */

const neverStopped = new AbortController().signal;
let seatedFor = 0;
layFelt($("#table"));

/**
 * Every version is written in the log, so that each phone has the same one.
 * @param {Room} room
 * @param {Api["Update"]} update
 * @param {() => boolean} isBehind A phone that is catching up skips the animations.
 */
export async function showMove({ began, seats }, { state, events }, isBehind) {
  withdraw();
  if (seatedFor !== began) {
    seatedFor = began;
    seatPlayers(
      state.players,
      seats.flatMap(({ computer }, seat) => (computer ? [seat] : [])),
    );
    drawRoll(undefined, state.players);
    $("#log").replaceChildren();
  }
  for (const event of events) {
    log(tell(event, state));
    if (!isBehind()) await animate(event, state, neverStopped);
    else if (event.type === "rolled") drawRoll(event, state.players);
  }
  log(whyIdle(events, state));
  drawState({ opening: null, result: null, ...state });
  Object.assign($("#game").dataset, { phase: state.phase, step: state.step });
}

/** @param {string} line */
const log = (line) => line && $("#log").prepend(element("li", "", line));

function withdraw() {
  offer($("#act"));
  withdrawSeats();
}

/**
 * @param {Api["Update"]} update
 * @param {number | null} ownSeat
 * @param {(fields: {take?: number[]}) => void} send
 * @param {number[]} take The picks so far.
 */
export function offerMove(update, ownSeat, send, take = []) {
  const { next, events, state } = update;
  const isOwn = next?.seat === ownSeat;
  $("#prompt").textContent = prompt({ state, next }, !isOwn, take.length);
  $("#hint").textContent = `${whyIdle(events, state)} ${hint({ state, next })}`.trim();
  $("#act").textContent = next ? "Waiting" : "Game over";
  if (!next || !isOwn) return;

  /** @type {typeof send} */
  const move = (fields) => {
    withdraw();
    send(fields);
  };
  if (next.action === "take") {
    offerSeats(next, take, (seat) =>
      take.length + 1 === next.chips
        ? move({ take: [...take, seat] })
        : offerMove(update, ownSeat, send, [...take, seat]),
    );
  }
  const takeLabel = take.length ? "Choose again" : "Choose for me";
  $("#act").textContent =
    next.action === "take" ? takeLabel : `Roll ${counted(next.dice, "die", "dice")}`;
  offer($("#act"), () => (take.length ? offerMove(update, ownSeat, send) : move({})));
}
