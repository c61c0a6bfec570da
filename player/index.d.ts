import type * as api from "./api.js";

// These take an answer from any client, and from any later server. Those of `./api` narrow.
export type State = api.State;
export type Update = Omit<api.Update, "events" | "next"> & {
  events: api.AnyEvent[];
  next?: api.AnyNext;
};
export type Verdict = Omit<api.AnyVerdict, "events"> & { events: api.AnyEvent[] };

export interface PlayerOptions {
  /** Each key that the house has published, old ones included. */
  publicKey: string | readonly string[];
  /** By default, `localStorage`. React Native's AsyncStorage fits as it is. */
  storage?: PlayerStorage;
  /** The address of a copy of the page at `/verify`. Without it, games have no `link`. */
  page?: string;
}

export interface PlayerStorage {
  getItem(name: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(name: string, text: string): unknown;
}

/** What the player agreed to, spelled as in a request for a new game. */
export interface Terms {
  /** By default, `classic`. */
  rules?: api.Rules | null;
  /** By default, none. */
  stakes?: api.Stakes | null;
  /** The player's own buy-in. By default, 3. */
  chips?: number | null;
}

export type Warning =
  | "unequal_buy_ins"
  | "first_seat_chosen"
  | "leaving_allowed"
  | "takes_can_be_steered";

export type Outcome = "won" | "lost" | "calledOff" | "unfinished";

export interface HistoryEntry {
  /** The game's `seal.game_id`. */
  id: string;
  seat: number;
  outcome: Outcome;
  /** The other players' names, in seat order. */
  others: string[];
  /** The house called the game off, and says that this seat's seed never came. */
  blamed: boolean;
  /** For such a void, the name of everyone whose seed is said to be missing, in seat order. */
  missing?: string[];
  /** When the game was accepted, in ISO 8601. Games that release 1.3.0 stored have none. */
  date?: string;
  /** What the player won or lost, in the unit of `chip_value`. It needs stakes and a valid end. */
  net?: number;
  currency?: string;
  link?: string;
}

/** The counts are for all time. `games` has those that are still kept, the newest first. */
export interface History extends Record<Outcome, number> {
  games: HistoryEntry[];
}

export class Player {
  constructor(options: PlayerOptions);
  /** Makes and stores a fresh seed, and gives its hash. */
  promise(): Promise<string>;
  /** Checks and stores a game's first state. Only then does it give up the seed. */
  accept(
    start: State | { state: State },
    agreed?: Terms,
  ): Promise<{ seed: string; seat: number; warnings: Warning[] }>;
  /** Keeps the latest state, which a backdated ending would contradict. */
  see(state: State | { state: State }): Promise<void>;
  /** The verdict on a game's last state, from this player's own start and latest state. */
  finish(end: State | { state: State }): Promise<Verdict>;
  history(): Promise<History>;
}

export type RefusalCode =
  | "bad_signature"
  | "bad_start"
  | "not_my_hash"
  | "seed_used"
  | "other_terms"
  | "other_game"
  | "not_stored"
  | "unsupported";

/** Its `message` is a sentence for the player. */
export class Refusal extends Error {
  constructor(code: RefusalCode, cause?: unknown);
  code: RefusalCode;
}

/** A sentence for each term that is legal and favors someone. */
export const WARNINGS: Readonly<Record<Warning, string>>;

/** An amount in the unit of `chip_value`: 1100 of `USD` is `$11.00`. `signed` adds a `+` to a gain. */
export function formatAmount(units: number, currency: string, options?: { signed?: boolean }): string;

/** The rules, the chips and the stakes, in English: those on offer, or those of a first state. */
export function describeTerms(game: Terms | State): string[];

/** What a player risks and can win, in English, if so many players all buy in on these terms. */
export function describeBet(terms: Terms, table: { players: number }): string[];
/** The same for one seat of a game that has been dealt. */
export function describeBet(state: State, table: { seat: number }): string[];
