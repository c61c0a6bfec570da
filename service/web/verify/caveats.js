// What a verdict does not show. The command says the same, from `fairness/caveats.py`.
import { seatsInBoth } from "./start.js";
import { hasWilds } from "./variants.js";

const START =
  "This check is only as good as the start of the game. " +
  "That must be the copy that you saved before you gave up a fresh seed.";
const NO_SEED = "No player's seed is in the dice, so the house alone chose them.";
const OWN_SEED = "A seed protects only the player who gave it.";
const KEY = "A signature means nothing unless its key is the one that the house has published.";
const UNSIGNED = "Without receipts, nothing shows that the house issued this game, or with these stakes.";
const TAKES =
  "Without receipts, the record does not hold the players' takes. " +
  "Unless all of them were listed, the game may have gone otherwise than is shown.";
const LEAVE = "A leave does not show that the player agreed to it, and the house may have timed it.";
const VOID = "The house may have called the game off after it saw who would win.";
const BLAME = "Both states are of one game, so whoever holds this key signed a false record.";
const TWO_STORIES = "Whoever holds this key signed both the state that was seen and a record without it.";
const TWO_GAMES = "Both games are signed and hold one seed's hash: the house made two games from one seed.";
const NO_BLAME =
  "This does not show that the house cheated, since an honest house's states can be paired " +
  "wrongly. Check the first and the last state of one game, with no takes listed.";

export function caveats(record, { valid, reason, signed_by, seeded_seats, events }) {
  const { end } = record;
  if (!valid) {
    if (!signed_by) return [];
    if (reason === "seen_mismatch") return [TWO_STORIES, KEY];
    if (reason !== "bad_signature" && seatsInBoth(record.start, end).length) return [TWO_GAMES, KEY];
    return reason === "bad_signature" ? [KEY] : [isOneWholeGame(record) ? BLAME : NO_BLAME, KEY];
  }
  return [
    START,
    events.some(({ type }) => type === "rolled") && (seeded_seats.length ? OWN_SEED : NO_SEED),
    signed_by ? KEY : UNSIGNED,
    !signed_by && hasWilds(end.rules) && TAKES,
    end.players.some((player) => player.gone_since) && LEAVE,
    end.no_winner === "void" && VOID,
  ].filter(Boolean);
}

const isOneWholeGame = ({ start, end, takes }) =>
  start.seal.game_id === end.seal.game_id && start.step === 0 && end.phase === "finished" && !takes;
