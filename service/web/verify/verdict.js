// The checks of POST /v1/games/verify, in the same order and with the same answer.
import { isSignedBy, sealedDice, sha256 } from "./crypto.js";
import { CannotCheck } from "./input.js";
import { canonical } from "./record.js";
import { Game, newGame, seatsWhere, settle } from "./rules.js";

const MAX_STEP = 20_000;

class Invalid extends Error {
  constructor(reason, detail) {
    super(detail);
    this.reason = reason;
  }
}

export async function verify(record) {
  const { start, end } = record;
  if (end.step > MAX_STEP) {
    throw new CannotCheck("The game is over 20,000 moves long. Check it with the command left-center-right verify.");
  }
  const events = [];
  const signed_by = await signer(record);
  try {
    checkStart(start);
    checkSignatures(start.seal, signed_by, record.public_key);
    await checkCommitment(start.seal, end.seal?.server_seed);
    const game = new Game(start, events);
    await reveal(game, end);
    await replay(game, record);
    checkEnd(game.state, end);
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return { valid: false, signed_by, reason: error.reason, detail: error.message, events };
  }
  return { valid: true, signed_by, seeded_seats: seatsWhere(end.players, (player) => player.seed), ...settle(end), events };
}

async function signer({ start, end }) {
  const key = start.seal?.public_key;
  return key && (await isSignedBy(start, key)) && (await isSignedBy(end, key)) ? key : undefined;
}

function checkStart({ seal, ...start }) {
  if (!seal || seal.server_seed || canonical(start) !== canonical(newGame(start))) {
    throw new Invalid("bad_start", "The start is not the first state of a sealed game.");
  }
}

function checkSignatures({ public_key }, signedBy, wanted) {
  const refuse = (detail) => new Invalid("bad_signature", detail);
  if (public_key && !signedBy) {
    throw refuse(
      "The start or the end is not as it was signed. Something in it has been changed, " +
        "if only a name that was trimmed or normalized.",
    );
  }
  if (wanted && !public_key) throw refuse("A key was given to check against, but this game has no receipts.");
  if (wanted && wanted !== public_key) throw refuse("The game is signed by another key than the one that was given.");
}

async function checkCommitment({ commitment }, serverSeed) {
  const refuse = (detail) => new Invalid("commitment_mismatch", detail);
  if (!serverSeed) throw refuse("The end has no server seed, which a sealed game gives up once it is over.");
  if ((await sha256(serverSeed)) !== commitment) {
    throw refuse("The server seed in the end is not the one that the start committed to.");
  }
}

async function reveal(game, end) {
  const seeds = end.players.map((player) => player.seed);
  // Only a game that was called off in `seeding` never shows its seeds.
  const mayHide = game.state.phase !== "seeding" || (end.no_winner === "void" && end.step === 1);
  if (mayHide && !seeds.some(Boolean)) return;
  const given = await Promise.all(seeds.map((seed) => seed && sha256(seed)));
  const promised = game.state.players.map((player) => player.seed_hash);
  if ([...given, ...promised].some((_, seat) => given[seat] !== promised[seat])) {
    throw new Invalid("seed_mismatch", "The players' seeds in the end do not match the hashes in the start.");
  }
  game.reveal(seeds);
}

async function replay(game, { end, takes }) {
  const { state } = game;
  const dice = await sealedDice(end.seal.server_seed, state.players.flatMap((player) => player.seed ?? []));
  // Notes come before the game's own record, so that notes which differ make the game invalid.
  const choices = new Map([...byStep(end.takes), ...byStep(takes)]);
  const leavers = new Map(end.players.slice(0, state.players.length).map((player, seat) => [player.gone_since - 1, seat]));
  while (state.phase !== "finished" && state.step < MAX_STEP) {
    const { step } = state;
    if (end.no_winner === "void" && step === end.step - 1) game.callOff();
    else if (state.seal.allow_leaving && leavers.has(step)) game.leave(leavers.get(step));
    else if (!state.owed) game.roll(await dice(step, game.diceDue));
    else if (game.take(choices.get(step))) choices.delete(step);
    else throw new Invalid("illegal_take", `The take at step ${step} is against the rules.`);
  }
  if (choices.size) {
    const first = [...choices.keys()].reduce((one, other) => Math.min(one, other));
    throw new Invalid("illegal_take", `No take was due at step ${first}.`);
  }
}

function byStep(takes = []) {
  const choices = new Map();
  for (const { step, take } of takes) {
    if (choices.has(step)) throw new Invalid("illegal_take", `The take at step ${step} is listed twice.`);
    choices.set(step, take);
  }
  return choices;
}

function checkEnd(last, end) {
  const { signature, server_seed } = end.seal;
  const replayed = { ...last, seal: { ...last.seal, signature, server_seed } };
  const pointer = last.phase === "finished" ? difference(replayed, end, "/end") : "/end/phase";
  if (!pointer) return;
  const needsNotes = last.rules.variant === "wild" && !last.seal.public_key;
  const hint = needsNotes ? " If players chose whom to take from, their takes must be listed." : "";
  throw new Invalid("end_mismatch", `The replay does not arrive at the end: they differ at ${pointer}.${hint}`);
}

/** A JSON pointer to the first place where two values differ. */
function difference(ours, theirs, pointer) {
  if (canonical(ours) === canonical(theirs)) return undefined;
  if (typeof ours !== "object" || typeof theirs !== "object" || ours.length !== theirs.length) return pointer;
  const keys = Array.isArray(ours) ? [...ours.keys()] : Object.keys({ ...ours, ...theirs }).sort();
  return keys.map((key) => difference(ours[key], theirs[key], `${pointer}/${key}`)).find(Boolean);
}
