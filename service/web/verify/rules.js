// The rules, written a second time so that a player need not trust the house's server.
// A test holds them to the engine, event by event.
import { POT_CARRIED, VARIANTS, hasWilds } from "./variants.js";

const LEFT = 1;
const RIGHT = -1;
const count = (items, wanted) => items.filter((item) => item === wanted).length;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export const seatsWhere = (players, holds) => players.flatMap((player, seat) => (holds(player) ? [seat] : []));

/** The first state of a game that is set up as `start` is, or undefined if there can be none. */
export function newGame({ version, rules, players, opening, current_seat, stakes, carried_pot }) {
  const chips = sum(players.map((player) => player.chips)) + (carried_pot ?? 0);
  const legal =
    (!rules.three_wilds || hasWilds(rules)) &&
    (!rules.final_roll || VARIANTS[rules.variant].hasFinalRoll) &&
    chips <= (rules.three_wilds === "take_pot" ? 300 : 2000) &&
    players.every((player) => player.chips) &&
    current_seat < players.length;
  if (!legal) return undefined;
  return {
    version,
    rules,
    players: players.map(({ name, id, seed_hash, chips }) => ({ name, id, seed_hash, chips, starting_chips: stakes && chips })),
    pot: carried_pot ?? 0,
    phase: players.some((player) => player.seed_hash) ? "seeding" : opening ? "opening" : "rolling",
    current_seat: opening ? 0 : current_seat,
    step: 0,
    opening: opening && { seats: [...players.keys()], dots: [] },
    stakes,
    carried_pot,
  };
}

/** A game in play. Each move changes `state`, and adds what happened to `events`. */
export class Game {
  constructor(start, events) {
    this.state = JSON.parse(JSON.stringify(start));
    this.events = events;
    const { variant, three_wilds, final_roll } = start.rules;
    this.variant = VARIANTS[variant];
    this.takesPot = three_wilds === "take_pot";
    this.dotsOut = final_roll === "dot_out";
    this.guardsLastChip = this.variant.hasFinalRoll && !this.dotsOut;
  }

  get chips() {
    return this.state.players.map((player) => player.chips);
  }

  get holders() {
    return seatsWhere(this.state.players, (player) => player.chips);
  }

  /** The opponents who hold chips, clockwise from the roller. */
  get opponents() {
    const { holders, state } = this;
    return [...holders.filter((seat) => seat > state.current_seat), ...holders.filter((seat) => seat < state.current_seat)];
  }

  get diceDue() {
    if (this.state.opening || (this.guardsLastChip && this.holders.length === 1)) return 3;
    return Math.min(this.chips[this.state.current_seat], 3);
  }

  // The five moves.

  reveal(seeds) {
    const { state } = this;
    state.players.forEach((player, seat) => (player.seed = seeds[seat]));
    this.tell("seeds_revealed", { seats: seatsWhere(state.players, (player) => player.seed) });
    this.waitFor(state.opening ? "opening" : "rolling", state.current_seat, { opening: state.opening });
  }

  roll(values) {
    const { opening, current_seat: roller } = this.state;
    const faces = values.map((value) => this.variant.faces[value - 1]);
    const [dots, wilds] = [count(faces, "dot"), count(faces, "wild")];
    const isFinal = this.variant.hasFinalRoll && this.holders.length === 1;
    this.tell("rolled", { seat: roller, roll: values, faces, purpose: opening ? "opening" : isFinal ? "final" : "turn" });
    const rolled = this.events[this.events.length - 1];
    if (opening) return this.goOnWithRollOff(opening.seats, [...opening.dots, dots]);
    if (wilds === 3 && !this.takesPot) return this.finish(roller, "three_wilds");
    if (isFinal && dots === faces.length) return this.finish(roller, this.dotsOut ? "all_dots" : "three_dots");
    const reasons = faces.map((face) => this.passChip(face, roller));
    let toTake = sum(this.chips) - this.chips[roller];
    faces.forEach((face, die) => {
      if (face === "wild") reasons[die] = wilds === 3 ? !this.state.pot && "empty_pot" : toTake-- <= 0 && "nothing_to_take";
      if (reasons[die]) (rolled.idle ??= []).push({ die, reason: reasons[die] });
    });
    if (wilds === 3) this.moveChips("three_wilds", undefined, roller, this.state.pot);
    return wilds === 1 || wilds === 2 ? this.takeOrWait(wilds) : this.endTurn();
  }

  /** Returns false, and changes nothing, if the take is against the rules. */
  take(chosen) {
    const { state, opponents, chips } = this;
    const usual = this.defaultTake();
    const seats = chosen ?? usual;
    const isHeld = (seat) => opponents.includes(seat) && count(seats, seat) <= chips[seat];
    if (seats.length !== state.owed || !seats.every(isHeld)) return false;
    if (state.seal.public_key && String(seats) !== String(usual)) {
      if (state.takes?.length === 2000) return false;
      (state.takes ??= []).push({ step: state.step, take: seats });
    }
    this.takeChips(seats);
    return true;
  }

  leave(seat) {
    const { players, opening, owed, current_seat: roller, step } = this.state;
    this.tell("player_gone", { seat });
    players[seat].gone_since = step + 1;
    const heir = this.holders.some((holder) => holder !== seat) ? undefined : this.neighbor(seat, LEFT);
    this.moveChips("leave", seat, heir, players[seat].chips);

    const present = seatsWhere(players, (player) => !player.gone_since);
    if (present.length === 1) return this.finish(present[0], "last_player");
    if (this.ending) return this.finish(...this.ending);
    if (opening) {
      const stays = (_, place) => opening.seats[place] !== seat;
      return this.goOnWithRollOff(opening.seats.filter(stays), opening.dots.filter(stays));
    }
    if (seat === roller) return this.endTurn();
    return owed ? this.takeOrWait(owed) : this.waitFor("rolling", roller);
  }

  /** In `seeding`, `seeds` are those that had come. */
  callOff(seeds) {
    if (seeds) this.state.players.forEach((player, seat) => (player.seed = seeds[seat]));
    this.finish(undefined, "void");
  }

  // The stages that the moves share.

  /** Returns the reason, if a left, center or right moves nothing. */
  passChip(face, roller) {
    if (face === "dot" || face === "wild") return undefined;
    if (!this.chips[roller]) return "no_chips";
    if (face === "center" && this.guardsLastChip && sum(this.chips) === 1) return "last_chip";
    return this.moveChips(face, roller, face === "center" ? undefined : this.neighbor(roller, face === "left" ? LEFT : RIGHT));
  }

  goOnWithRollOff(seats, dots) {
    if (dots.length === seats.length) {
      const most = Math.max(...dots);
      [seats, dots] = [seats.filter((_, place) => dots[place] === most), []];
      if (seats.length > 1) this.tell("opening_tied", { seats });
    }
    if (seats.length > 1) return this.waitFor("opening", seats[dots.length], { opening: { seats, dots } });
    this.tell("opening_won", { seat: seats[0] });
    return this.waitFor("rolling", seats[0]);
  }

  /** Each chip from whoever then holds most, and among equals the first clockwise. */
  defaultTake() {
    const { chips, opponents } = this;
    return Array.from({ length: this.state.owed }, () => {
      const richest = opponents.reduce((best, seat) => (chips[seat] > chips[best] ? seat : best));
      chips[richest]--;
      return richest;
    });
  }

  takeOrWait(owed) {
    const { chips, opponents } = this;
    const hasChoice = opponents.length > 1 && sum(opponents.map((seat) => chips[seat])) > owed;
    if (hasChoice) return this.waitFor("taking", this.state.current_seat, { owed });
    return this.takeChips(opponents.flatMap((seat) => Array(Math.min(chips[seat], owed)).fill(seat)));
  }

  takeChips(seats) {
    for (const seat of seats) this.moveChips("wild", seat, this.state.current_seat);
    this.endTurn();
  }

  endTurn() {
    if (this.ending) return this.finish(...this.ending);
    const skipped = [];
    let seat = this.neighbor(this.state.current_seat, LEFT);
    for (; !this.state.players[seat].chips; seat = this.neighbor(seat, LEFT)) skipped.push(seat);
    this.tell("turn_passed", { seat, skipped });
    return this.waitFor("rolling", seat);
  }

  /** `[winner, reason]`, if the chips end the game. */
  get ending() {
    const { holders } = this;
    const ending = this.dotsOut ? POT_CARRIED : this.variant.ending;
    if (!ending || holders.length > ending.holders) return false;
    return [ending.hasWinner ? (holders[0] ?? this.state.current_seat) : undefined, ending.reason];
  }

  finish(winner, reason) {
    if (winner === undefined) {
      this.tell("game_ended", { reason });
      this.state.no_winner = reason;
    } else {
      this.tell("game_won", { seat: winner, reason });
      this.state.result = { winner_seat: winner, reason };
    }
    this.waitFor("finished", this.state.current_seat);
  }

  /** Every move ends here, once. */
  waitFor(phase, seat, { opening, owed } = {}) {
    Object.assign(this.state, { phase, current_seat: seat, opening, owed, step: this.state.step + 1 });
  }

  /** A seat of undefined is the pot. */
  moveChips(cause, from, to, chips = 1) {
    if (!chips) return;
    for (const [seat, change] of [[from, -chips], [to, chips]]) {
      if (seat === undefined) this.state.pot += change;
      else this.state.players[seat].chips += change;
    }
    this.tell("chips_moved", { cause, from_seat: from, to_seat: to, chips });
  }

  neighbor(seat, side) {
    const { players } = this.state;
    const beside = (seat + side + players.length) % players.length;
    return players[beside].gone_since ? this.neighbor(beside, side) : beside;
  }

  tell(type, fields) {
    this.events.push({ type, step: this.state.step, ...fields });
  }
}

/** A finished game's `payouts`, `fee` and `carry_over`, each where it has one. */
export function settle({ stakes, players, result, no_winner, carried_pot = 0 }) {
  if (!stakes) return {};
  const paidIn = players.map((player) => player.starting_chips * stakes.chip_value);
  const prize = sum(paidIn) + carried_pot * stakes.chip_value;
  // The prize is exact as a number, but the prize times the basis points may not be.
  const share = Number((BigInt(prize) * BigInt(stakes.fee_basis_points ?? 0)) / 10_000n);
  const fee = result ? Math.min(share, stakes.fee_cap ?? share) : 0;
  const paidOut = no_winner === "void" ? paidIn : paidIn.map((_, seat) => (seat === result?.winner_seat ? prize - fee : 0));
  return {
    payouts: paidIn.map((paid_in, seat) => ({ seat, paid_in, paid_out: paidOut[seat], net: paidOut[seat] - paid_in })),
    fee: stakes.fee_basis_points && fee,
    carry_over: prize - fee - sum(paidOut) || undefined,
  };
}
