// It only has to compile.
import type * as api from "left-center-right/api";
import type { HistoryEntry, Player, Update, Verdict } from "left-center-right/player";

export function narrowing({ next, events }: api.Update, verdict: api.Verdict, odds: api.Odds) {
  const numbers: number[] = [];
  if (next?.action === "roll") numbers.push(next.seat, next.dice);
  if (next?.action === "take") numbers.push(next.chips, ...next.available);
  if (next?.action === "reveal") numbers.push(...next.seats);
  for (const event of events) {
    if (event.type === "turn_passed") numbers.push(event.seat, ...event.skipped);
    if (event.type === "chips_moved" && event.cause === "left") numbers.push(event.to_seat);
    // @ts-expect-error A chip that goes to the pot has no seat.
    if (event.type === "chips_moved") numbers.push(event.to_seat);
    // @ts-expect-error A roll that was given by its faces has no values.
    if (event.type === "rolled") numbers.push(...event.roll);
    numbers.push(event.seat ?? 0, next?.seats?.length ?? 0);
  }
  numbers.push(verdict.valid ? verdict.seeded_seats.length : verdict.detail.length);
  numbers.push(odds.method === "exact" ? odds.standard_error : odds.samples);
}

export const problem = (refusal: api.Problem): api.components["schemas"]["Problem"] => refusal;

/** What compiled against release 2.0.0. */
export async function asBefore(player: Player, narrow: api.Update, entry: HistoryEntry) {
  const { state } = narrow;
  const events = [{ type: "added_later", step: 0 }];
  const updates: Update[] = [narrow, { state, events, next: { action: "take" } }];
  const verdicts: Verdict[] = [{ valid: true, events }, await player.finish(narrow)];
  const { id, seat, outcome, others, blamed } = entry;
  const byHand: HistoryEntry = { id, seat, outcome, others, blamed };
  return [updates[0].next?.seats, verdicts[1].events[0].type === "added_later", byHand];
}
