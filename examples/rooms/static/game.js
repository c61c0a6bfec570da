// Shows a room's game with the table's own modules, and offers this phone's move.
import { animate } from "../web/shared/animate.js";
import { measureControls } from "../web/shared/bar.js";
import { $, element, offer } from "../web/shared/dom.js";
import { layFelt } from "../web/shared/felt.js";
import { explain, finalScores } from "../web/shared/moments.js";
import { inSentence } from "../web/shared/names.js";
import { showTheDice, showTheEvening } from "../web/shared/sight.js";
import { drawRoll, drawState, seatPlayers, seats } from "../web/shared/table.js";
import { offerSeats, withdrawSeats } from "../web/shared/takes.js";
import { counted, hint, prompt, tell, whyIdle } from "../web/shared/words.js";
import { joining } from "./entry.js";

/** @import { Move, Room, Send, View } from "./relay.js" */

const neverStopped = new AbortController().signal;
/** @type {Room | undefined} The last version that had a move in it. */
let last;
/** @type {{why: string, scores?: Api["State"]["opening"], take: number[]}} What goes with that move. */
let moment = { why: "", take: [] };
/** The move after which the button was last brought into view. */
let shownFor = -1;
layFelt($("#table"));

/**
 * Every move is written in the log, so that each phone has the same one.
 * @param {Room} room
 * @param {string | null} person Whose phone this is.
 * @param {() => boolean} isBehind A phone that is catching up skips the animations.
 */
export async function showMove(room, person, isBehind) {
  if (!room.update || (room.moved === last?.moved && room.began === last.began)) return;
  const { state, events } = room.update;
  withdraw();
  if (room.began !== last?.began) layTable(state);
  // The page was scrolled down to the button for this move, so it goes back to the table.
  else if (shownFor === last.moved && $(".unpinned")) showTheDice();
  for (const move of room.story ?? []) await tellMove(move, state, () => true);
  await tellMove({ events, moved_for: room.moved_for }, state, room.story ? () => true : isBehind);
  const scores = finalScores(events, room.story ? undefined : last?.update?.state);
  moment = { why: explain(events, state, scores), scores, take: [] };
  last = room;
  drawSeats(state);
  // Only a move is announced, so that nothing is said twice.
  const due = prompt({ state, next: room.update.next }, false);
  const news = [...events.map((event) => tell(event, state)), whyIdle(events, state)];
  if (room.playing[room.moved_for ?? -1] === person) news.unshift("The computer moved for you.");
  $("#announcer").textContent = [...news.filter((line) => line && line !== due), due].join(" ");
}

/** @type {(move: Move, state: Api["State"], isBehind: () => boolean) => Promise<void>} */
async function tellMove({ events, moved_for }, state, isBehind) {
  if (typeof moved_for === "number")
    log(`The computer moves for ${inSentence(state.players[moved_for].name)}.`);
  for (const event of events) {
    log(tell(event, state));
    if (!isBehind()) await animate(event, state, neverStopped);
    else if (event.type === "rolled") drawRoll(event, state.players);
  }
  log(whyIdle(events, state));
}

/**
 * Whether the game under way has a computer in it.
 * @param {Room} room
 */
export const isPractice = ({ playing, people }) =>
  people.some(({ id, computer }) => computer && playing.includes(id));

/** @param {Api["State"]} state */
function layTable({ players }) {
  $("#game").hidden = false;
  // Beside the table on a wide screen, so that the result stays in sight of them.
  $("#story").before($("#entry"), $("#evening"));
  $("#story").after($("#lobby"));
  $("#actions").before($("#next-game"));
  seatPlayers(players, []);
  drawRoll(undefined, players);
  $("#log").replaceChildren();
  scrollTo(0, 0);
}

/** @param {Api["State"]} state */
function drawSeats(state) {
  drawState({ result: null, ...state, opening: moment.scores ?? state.opening });
  Object.assign($("#game").dataset, { phase: state.phase, step: state.step });
}

/** @param {string} line */
const log = (line) => line && $("#log").prepend(element("li", "", line));

export function withdraw() {
  offer($("#act"));
  withdrawSeats();
}

/** @type {(label: string, action?: () => void) => void} */
function offerAct(label, action) {
  $("#act").textContent = label;
  offer($("#act"), action);
}

/** @type {(view: View, send: Send) => void} */
export function drawGame(view, send) {
  const { room, me, away } = view;
  if (!room.update) return;
  const { state, next } = room.update;
  const people = room.playing.map((id) => room.people.find((person) => person.id === id));
  people.forEach((person, seat) => {
    const whereabouts = !person || person.gone ? "left" : away.includes(person.id) && "away";
    seats[seat].dataset.tag = person?.computer ? "bot" : whereabouts || "";
  });
  drawSeats(state);
  const own = people.find((person) => person?.id === me.person);
  const isOwnTurn = Boolean(own) && people[next?.seat ?? -1] === own;
  $("#prompt").textContent = prompt({ state, next }, !isOwnTurn, moment.take.length);
  $("#hint").textContent = `${moment.why} ${hint({ state, next })}`.trim();
  withdraw();
  if (!me.person && me.claim) offerAct("Waiting to be let in");
  else if (!me.person) offerAct(joining(view), () => $("#enter").click());
  else if (!next) offerAct("See the tally", showTheEvening);
  else if (own?.missed) offerAct("I’m back", () => send("back"));
  else if (isOwnTurn) offerMove(next, () => drawGame(view, send), send);
  else offerAct(own ? "Waiting" : "Waiting for the next game");
  if (isOwnTurn && shownFor !== room.moved) {
    shownFor = room.moved;
    // With very large text the controls are not pinned, and may be far below the table.
    measureControls();
    $(".unpinned #act")?.scrollIntoView({ block: "center" });
  }
}

/** @type {(next: Api["Next"], redraw: () => void, send: Send) => void} */
function offerMove(next, redraw, send) {
  /** @param {number[]} [take] */
  const move = (take) => {
    moment.take = [];
    withdraw();
    send("move", { take });
  };
  /** @param {number[]} take */
  const pick = (take) => {
    moment.take = take;
    if (take.length === next.chips) move(take);
    else redraw();
  };
  if (next.action === "roll")
    return offerAct(`Roll ${counted(next.dice, "die", "dice")}`, () => move());
  offerSeats(next, moment.take, (seat) => pick([...moment.take, seat]));
  if (moment.take.length) offerAct("Choose again", () => pick([]));
  else offerAct("Choose for me", () => move());
}

/**
 * @param {View} view
 * @param {number | undefined} seconds Until the computer moves.
 */
export function drawClock({ room, me }, seconds) {
  const id = room.playing[room.update?.next?.seat ?? -1];
  const mover = room.people.find((person) => person.id === id && !person.computer);
  if (!mover || seconds === undefined) return void ($("#clock").textContent = "");
  const whom = id === me.person ? "you" : inSentence(mover.name);
  const when = mover.missed || mover.gone ? "" : ` in ${seconds} s`;
  $("#clock").textContent = `The computer plays for ${whom}${when}`;
}
