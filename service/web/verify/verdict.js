// The checks of POST /v1/games/verify, in the same order and with the same answer.
import { isSignedBy, sealedDice, sha256 } from "./crypto.js";
import { CannotCheck } from "./cannot-check.js";
import { canonical } from "./record.js";
import { Game, seatsWhere, settle } from "./rules.js";
import { isStart, whyInvalid } from "./start.js";
import { hasWilds } from "./variants.js";

const MAX_STEP = 20_000;

class Invalid extends Error {
  constructor(reason, detail) {
    super(detail);
    this.reason = reason;
  }
}

export async function verify(record) {
  const { start, end, seen } = record;
  if (end.step > MAX_STEP) {
    throw new CannotCheck("The game is over 20,000 moves long. Check it with the command left-center-right verify.");
  }
  const events = [];
  const signed_by = await signer(record);
  let beforeVoid;
  try {
    checkStart(start);
    await checkSignatures(record, signed_by);
    await checkCommitment(start.seal, end.seal?.server_seed);
    const game = new Game(start, events);
    let passed = false;
    for await (const state of replay(game, record)) {
      if (state.step === seen?.step) passed = canonical(asIssued(state, seen, end)) === canonical(seen);
      if (end.no_winner === "void" && state.step === end.step - 1) beforeVoid = JSON.parse(JSON.stringify(state));
    }
    checkEnd(game.state, end);
    if (seen && !passed) throw new Invalid("seen_mismatch", `The state that was seen, at step ${seen.step}, is not in this record.`);
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return { valid: false, signed_by, reason: error.reason, detail: whyInvalid(record, error), events };
  }
  const seeded_seats = seatsWhere(end.players, (player) => player.seed);
  return { valid: true, signed_by, seeded_seats, ...(signed_by && settle(end)), ...(beforeVoid && (await aboutTheVoid(beforeVoid, end))), events };
}

/** `would_have_won` and `missing_seats`, from the state that the void was made on. */
async function aboutTheVoid(before, end) {
  const game = new Game(before, []);
  const { state } = game;
  const missing_seats = state.phase === "seeding" ? seatsWhere(end.players, (player) => player.seed_hash && !player.seed) : undefined;
  if (missing_seats?.length) return { missing_seats };
  if (missing_seats) game.reveal(end.players.map((player) => player.seed));
  const dice = await diceOf(end);
  while (state.phase !== "finished" && state.step < MAX_STEP) {
    if (state.owed) game.take();
    else game.roll(await dice(state.step, game.diceDue));
  }
  return { would_have_won: state.result?.winner_seat, missing_seats };
}

const diceOf = (end) => sealedDice(end.seal.server_seed, end.players.flatMap((player) => player.seed ?? []));

/** A state of the replay with the signature of `claimed`, which a replay cannot make. */
function asIssued(state, claimed, end) {
  const server_seed = state.phase === "finished" ? end.seal.server_seed : undefined;
  return { ...state, seal: { ...state.seal, signature: claimed.seal.signature, server_seed } };
}

async function signer({ start, end }) {
  const key = start.seal?.public_key;
  return key && (await isSignedBy(start, key)) && (await isSignedBy(end, key)) ? key : undefined;
}

function checkStart(start) {
  if (!isStart(start)) {
    throw new Invalid("bad_start", "The start is not the first state of a sealed game.");
  }
}

async function checkSignatures({ start, end, seen, public_key: wanted }, signedBy) {
  const refuse = (detail) => new Invalid("bad_signature", detail);
  const { public_key, game_id } = start.seal;
  if ((public_key && !signedBy) || lostItsKey(start) || lostItsKey(end)) {
    throw refuse("This is not the record that was signed: something in it has been changed. Ask the house for it again.");
  }
  if (wanted && !public_key) throw refuse("A key was given to check against, but this game is not signed.");
  if (wanted && wanted !== public_key) throw refuse("The game is signed by another key than the one that was given.");
  if (!seen) return;
  if (seen.seal?.game_id !== game_id) throw refuse("The state that was seen is of another game.");
  if (signedBy ? !(await isSignedBy(seen, signedBy)) : lostItsKey(seen)) {
    throw refuse("The state that was seen is not as it was signed: give it just as it came.");
  }
}

// Only a receipt's signature has more than 64 digits.
const lostItsKey = ({ seal }) => seal && !seal.public_key && seal.signature.length !== 64;

async function checkCommitment({ commitment }, serverSeed) {
  const refuse = (detail) => new Invalid("commitment_mismatch", detail);
  if (!serverSeed) throw refuse("The end has no server seed, which a sealed game gives up once it is over.");
  if ((await sha256(serverSeed)) !== commitment) {
    throw refuse("The server seed in the end is not the one that the start committed to.");
  }
}

async function leaveSeeding(game, end) {
  const seeds = end.players.map((player) => player.seed);
  // A void in place of the reveal records whichever seeds had come.
  const isVoid = end.no_winner === "void" && end.step === 1;
  const given = await Promise.all(seeds.map((seed) => seed && sha256(seed)));
  const promised = game.state.players.map((player) => player.seed_hash);
  if ([...given, ...promised].some((_, seat) => given[seat] !== promised[seat] && (given[seat] || !isVoid))) {
    throw new Invalid("seed_mismatch", "The players' seeds in the end do not match the hashes in the start.");
  }
  if (isVoid) game.callOff(seeds);
  else game.reveal(seeds);
}

/** Gives `game.state` at the start, and again after each move. */
async function* replay(game, { end, takes }) {
  const { state } = game;
  yield state;
  if (state.phase === "seeding" || end.players.some((player) => player.seed)) {
    await leaveSeeding(game, end);
    yield state;
  }
  const dice = await diceOf(end);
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
    yield state;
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
  const pointer = last.phase === "finished" ? difference(asIssued(last, end, end), end, "/end") : "/end/phase";
  if (!pointer) return;
  const needsNotes = hasWilds(last.rules) && !last.seal.public_key;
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
