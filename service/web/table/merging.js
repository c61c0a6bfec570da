// While one tab cannot save, another may save something else. This makes one save of the two.
import { hasHappened } from "../shared/evening/lines.js";
import { eveningOf } from "./saved-evening.js";

/** @import { Line } from "../shared/evening/lines.js" */
/** @import { Save } from "./saved-evening.js" */

/** @param {Line} line Its id is the same in every tab, whether or not it is struck out. */
const idOf = (line) =>
  JSON.stringify(
    line.kind === "game" ? [line.startedAt, line.state] : { ...line, isStruck: undefined },
  );

/** @param {Save} [save] */
const linesOf = (save) =>
  new Map(
    eveningOf(save)
      .filter(hasHappened)
      .map((line) => [idOf(line), line]),
  );

/**
 * The table is that of whichever tab has played on, and ours if both have. The evening has every
 * line and every strike of both.
 * @type {(base: Save | undefined, ours: Save, theirs: Save) => Save}
 */
export function merged(base, ours, theirs) {
  const hasPlayedOn = JSON.stringify(ours.state) !== JSON.stringify(base?.state);
  const [main, other] = hasPlayedOn ? [ours, theirs] : [theirs, ours];
  const [before, inMain, inOther] = [base, main, other].map(linesOf);
  const kept = eveningOf(main).map((line) => {
    const [was, is] = [before.get(idOf(line)), inOther.get(idOf(line))];
    return was && is && !was.isStruck !== !is.isStruck ? { ...line, isStruck: is.isStruck } : line;
  });
  const added = [...inOther]
    .filter(([id]) => !before.has(id) && !inMain.has(id))
    .map(([, line]) => (line.kind === "game" ? { ...line, isCurrent: undefined } : line));
  return { ...main, evening: [...kept, ...added] };
}
