// What a move did that the state after it no longer shows.
import { inSentence } from "./names.js";
import { counted, list, whyIdle } from "./words.js";

/**
 * The dots of a round of the roll-off that these events end, in the form of a state's `opening`.
 * @type {(events: Api["Event"][], before?: Api["State"]) => Api["State"]["opening"]}
 */
export function finalScores(events, before) {
  const endsRound = events.some(({ type }) => type === "opening_won" || type === "opening_tied");
  const faces = events.find(({ type }) => type === "rolled")?.faces;
  if (!endsRound || !faces || !before?.opening) return undefined;
  const dots = faces.filter((face) => face === "dot").length;
  return { seats: before.opening.seats, dots: [...(before.opening.dots ?? []), dots] };
}

/**
 * Why a die did nothing, who won the roll-off, and why a turn was skipped.
 * @type {(events: Api["Event"][], state: Api["State"], scores?: Api["State"]["opening"]) => string}
 */
export function explain(events, state, scores) {
  /** @param {number} seat */
  const nameOf = (seat) => inSentence(state.players[seat].name);
  const said = [whyIdle(events, state)];
  for (const { type, seat = 0, skipped = [] } of events) {
    if (type === "opening_won") {
      const most = scores ? ` with ${counted(Math.max(...(scores.dots ?? [])), "dot")}` : "";
      said.push(`${nameOf(seat)} wins the roll-off${most}, and so goes first.`);
    }
    if (skipped.length) {
      const who = skipped.length > 3 ? `${skipped.length} players` : list(skipped.map(nameOf));
      said.push(`${who} ${skipped.length > 1 ? "have" : "has"} no chips, and so no roll.`);
    }
  }
  return said.filter(Boolean).join(" ");
}
