// The shape of a record, as the API's schemas have it. Reading one drops its spelling, and leaves
// each state in the form that was signed.
import { CannotCheck } from "./cannot-check.js";
import { VARIANTS } from "./variants.js";

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

function refuse(pointer, fault) {
  throw new CannotCheck(`This is not a game’s record: ${pointer || "it"} ${fault}.`);
}

// Each of these makes a reader: a function of a value and its pointer.

const whole = (low, high) => (value, at) =>
  Number.isInteger(value) && low <= value && value <= high
    ? value
    : refuse(at, `must be a whole number from ${low} to ${high}`);

const text = (pattern) => (value, at) =>
  typeof value === "string" && pattern.test(value) ? value : refuse(at, "is not the text that belongs there");

const oneOf = (...choices) => (value, at) =>
  choices.includes(value) ? value : refuse(at, `must be one of ${choices.join(", ")}`);

const list = (item, fewest, most) => (value, at) =>
  Array.isArray(value) && fewest <= value.length && value.length <= most
    ? value.map((inner, place) => item(inner, `${at}/${place}`))
    : refuse(at, "is not the list that belongs there");

/** Null is the same as absent, and so are 0, false and []. */
const optional = (read) => (value, at) => {
  const found = value === undefined || value === null ? undefined : read(value, at);
  return found && found.length !== 0 ? found : undefined;
};

/** Some stores drop an empty list. */
const droppable = (item) => (value, at) => list(item, 0, 100)(value ?? [], at);

const object = (fields) => (value, at) => {
  if (value === undefined) refuse(at, "is missing");
  if (typeof value === "string" && value.startsWith("{")) refuse(at, "is JSON inside a string: it was encoded twice");
  if (!isObject(value)) refuse(at, "must be an object");
  const read = Object.entries(fields).map(([key, field]) => [key, field(value[key], `${at}/${key}`)]);
  if (Object.keys(value).some((key) => !Object.hasOwn(fields, key))) {
    refuse(at, "has a field that this page does not know. If the game is real, use a newer copy of the page");
  }
  return Object.fromEntries(read.filter(([, found]) => found !== undefined));
};

// \p{Cs} is half of a character, and \p{Cc} a control character.
const label = (longest) => text(new RegExp(`^[^\\ud800-\\udfff]{1,${longest}}$`, "u"));
const hex = (digits) => text(new RegExp(`^[0-9a-f]{${digits}}$`));
const typedHex = (value, at) => text(/^[0-9a-fA-F]{64}$/)(value, at).toLowerCase();
const seat = whole(0, 99);
const chips = (fewest) => whole(fewest, 2000);
const step = (first) => whole(first, Number.MAX_SAFE_INTEGER);
const takes = (most) => optional(list(object({ step: step(0), take: list(seat, 1, 2) }), 0, most));

const player = object({
  name: text(/^[^\p{Cc}\p{Cs}]{1,64}$/u),
  id: optional(label(128)),
  seed_hash: optional(typedHex),
  chips: chips(0),
  starting_chips: optional(chips(1)),
  seed: optional(text(/^[\w-]{32,128}$/)),
  gone_since: optional(step(1)),
});

const state = object({
  version: whole(1, 1),
  rules: object({
    variant: oneOf(...Object.keys(VARIANTS)),
    three_wilds: optional(oneOf("win", "take_pot")),
    final_roll: optional(oneOf("three_dice", "dot_out")),
  }),
  players: list(player, 2, 100),
  pot: chips(0),
  phase: oneOf("seeding", "opening", "rolling", "taking", "finished"),
  current_seat: seat,
  step: step(0),
  opening: optional(object({ seats: droppable(seat), dots: droppable(whole(0, 3)) })),
  owed: optional(whole(1, 2)),
  result: optional(object({ winner_seat: seat, reason: label(64) })),
  stakes: optional(
    object({
      chip_value: whole(1, 1e12),
      currency: label(16),
      fee_basis_points: optional(whole(0, 5000)),
      fee_cap: optional(whole(1, 1e15)),
    }),
  ),
  seed: optional(label(128)),
  seal: optional(
    object({
      game_id: hex(32),
      key_id: hex(8),
      commitment: hex(64),
      dealer_tag: hex(64),
      signature: hex("64,128"),
      server_seed: optional(hex(64)),
      allow_leaving: optional(oneOf(true, false)),
      public_key: optional(hex(64)),
    }),
  ),
  no_winner: optional(label(64)),
  carried_pot: optional(chips(0)),
  takes: takes(2000),
});

const record = object({ start: state, end: state, takes: takes(Infinity), public_key: optional(typedHex), seen: optional(state) });

export function readRecord(value) {
  const lone = value?.end !== undefined ? undefined : (value?.start ?? value?.state ?? value);
  // A start alone is a game that has gone no further.
  if (lone?.step === 0) return record({ ...(value.start && value), start: lone, end: lone }, "");
  if (!value?.start && (value?.state || value?.players)) {
    throw new CannotCheck("This is one state of a game, and a check needs its start and its end. Paste the game’s link here, and this under “What you hold yourself”.");
  }
  return record(value, "");
}

/** A state that the player saved: by itself, in the Update that it came in, or as a record's `field`. */
export function readOwnState(value, source, field) {
  try {
    return state(value?.state ?? value?.[field] ?? value, "");
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    throw new CannotCheck(`${source} is not a state of a game, or has been changed. Give it just as the house gave it to you, or leave it out.`);
  }
}

/** RFC 8785. For a record's keys and numbers, that is JSON.stringify with the keys sorted. */
export const canonical = (value) =>
  JSON.stringify(value, (_, inner) =>
    isObject(inner)
      ? Object.fromEntries(Object.keys(inner).sort().map((key) => [key, inner[key]]))
      : inner,
  );
