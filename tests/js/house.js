// A house that signs whatever it likes, for testing the player's side with no server.
import { createHash, generateKeyPairSync, sign } from "node:crypto";
import { sealedDice } from "../../service/web/verify/crypto.js";
import { canonical } from "../../service/web/verify/record.js";
import { Game, newGame } from "../../service/web/verify/rules.js";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const serverSeedOf = (gameId) => sha256(`seed of ${gameId}`);

export class House {
  #keys = generateKeyPairSync("ed25519");
  #games;
  publicKey = Buffer.from(this.#keys.publicKey.export({ format: "jwk" }).x, "base64url").toString(
    "hex",
  );

  /** Two houses that begin at different numbers share no game's id. */
  constructor(games = 0) {
    this.#games = games;
  }

  sign(state, showsSeed = state.phase === "finished") {
    const server_seed = showsSeed ? serverSeedOf(state.seal.game_id) : undefined;
    return this.signAsItIs({ ...state, seal: { ...state.seal, server_seed } });
  }

  signAsItIs(state) {
    const seal = { ...state.seal, signature: undefined };
    const signature = sign(null, Buffer.from(canonical({ ...state, seal })), this.#keys.privateKey);
    return JSON.parse(
      JSON.stringify({ ...state, seal: { ...seal, signature: signature.toString("hex") } }),
    );
  }

  /** The house sits in seat 0, and the player with this hash in seat 1. */
  start(seed_hash, { own = {}, seal = {}, more = [], ...terms } = {}) {
    const players = [
      { name: "House", chips: 3, ...own },
      { name: "Ana", chips: 3, seed_hash },
      ...more,
    ];
    const game_id = String(++this.#games).padStart(32, "0");
    const usual = { version: 1, rules: { variant: "classic" }, opening: {}, current_seat: 0 };
    const commitment = sha256(serverSeedOf(game_id));
    const sealed = { game_id, commitment, key_id: "0".repeat(8), dealer_tag: "0".repeat(64) };
    return this.sign({
      ...newGame({ ...usual, players, ...terms }),
      seal: { ...sealed, public_key: this.publicKey, ...seal },
    });
  }

  /** Every state after the start. */
  async play(start, seed) {
    const game = new Game(start, []);
    const dice = await sealedDice(serverSeedOf(start.seal.game_id), [seed]);
    game.reveal([undefined, seed]);
    const states = [this.sign(game.state)];
    while (game.state.phase !== "finished") {
      game.roll(await dice(game.state.step, game.diceDue));
      states.push(this.sign(game.state));
    }
    return states;
  }

  callOff(state) {
    const game = new Game(state, []);
    game.callOff();
    return this.sign(game.state);
  }
}
