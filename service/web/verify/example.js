// A real game, sealed under the key of the API's examples, as Ana would check it.

const start = {
  version: 1,
  rules: { variant: "classic" },
  players: [
    { name: "Ana", chips: 3, starting_chips: 3, seed_hash: "a72df4a61aebc785fbe5a9db17f09453de4daa1ada907f7439598e651c2cabf7" },
    { name: "Ben", chips: 3, starting_chips: 3, seed_hash: "6847182b0149f9bc330432ee7638f8d373eabe47b53dca0747cb8d6c013f2435" },
    { name: "Cy", chips: 3, starting_chips: 3 },
  ],
  pot: 0,
  phase: "seeding",
  current_seat: 0,
  step: 0,
  opening: { seats: [0, 1, 2], dots: [] },
  stakes: { chip_value: 100, currency: "USD", fee_basis_points: 250 },
  seal: {
    game_id: "8ee89711330c1ccf39a2e65ad12bbd7d",
    key_id: "235a6ef7",
    commitment: "1bf942e44155a6613a128bcd793dd701371c8d1f0ef443d351ce72f4f0bacc6b",
    dealer_tag: "72f7407d162671d7ad07d90eec45b2fce9129b188f305944933472e33ca8d6ff",
    signature: "ec21fd08bb3b78646504b46fb41762529cb950e0ca035a63209240feebc77b6fcca1772959371a40929c6c00963248eb0b658cec228575b6fcdff43d281b8f09",
    public_key: "3637c25402575eac84766a6cf5fe568476993d6ecea67860d397992245a9b018",
  },
};

const end = {
  version: 1,
  rules: { variant: "classic" },
  players: [
    { name: "Ana", chips: 4, starting_chips: 3, seed_hash: "a72df4a61aebc785fbe5a9db17f09453de4daa1ada907f7439598e651c2cabf7", seed: "example-seed-of-ana-use-a-random-one" },
    { name: "Ben", chips: 0, starting_chips: 3, seed_hash: "6847182b0149f9bc330432ee7638f8d373eabe47b53dca0747cb8d6c013f2435", seed: "example-seed-of-ben-use-a-random-one" },
    { name: "Cy", chips: 0, starting_chips: 3 },
  ],
  pot: 5,
  phase: "finished",
  current_seat: 2,
  step: 15,
  result: { winner_seat: 0, reason: "last_holder" },
  stakes: { chip_value: 100, currency: "USD", fee_basis_points: 250 },
  seal: {
    game_id: "8ee89711330c1ccf39a2e65ad12bbd7d",
    key_id: "235a6ef7",
    commitment: "1bf942e44155a6613a128bcd793dd701371c8d1f0ef443d351ce72f4f0bacc6b",
    dealer_tag: "72f7407d162671d7ad07d90eec45b2fce9129b188f305944933472e33ca8d6ff",
    signature: "41f2b22bc128ebd84e7909f053bafd636f572d305e4a4a3cd8adf59488f4233f6192b15c51a4cb77d8efb8d609f201c22f8c18f20f6f7337d07402c6939e460c",
    server_seed: "141abcc012bb94a6e0582de4b7e6c220811f96bc911524307579053a0b4f68cd",
    public_key: "3637c25402575eac84766a6cf5fe568476993d6ecea67860d397992245a9b018",
  },
};

export const EXAMPLE = {
  record: JSON.stringify({ start, end }),
  key: start.seal.public_key,
  seed: end.players[0].seed,
};
