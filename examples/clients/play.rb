# Plays three games through a generated client. See docs/clients.md.
require "digest"
require "securerandom"
require "uri"
require "openapi_client"

Lcr = OpenapiClient

server = URI(ARGV.fetch(0, "http://127.0.0.1:8000"))
Lcr.configure do |settings|
  settings.scheme = server.scheme
  settings.host = "#{server.host}:#{server.port}"
end
games = Lcr::GamesApi.new
fairness = Lcr::FairnessApi.new

# @param games [OpenapiClient::GamesApi]
# @param update [OpenapiClient::Update]
# @param dealer_key [String, nil]
# @return [OpenapiClient::State]
def finish(games, update, dealer_key = nil)
  while (due = update._next)
    move = { state: update.state, dealer_key: dealer_key }
    update =
      if due.action == Lcr::Action::TAKE
        games.take(Lcr::TakeRequest.new(**move, take: due.seats.first(due.chips)))
      else
        games.roll(Lcr::RollRequest.new(move))
      end
  end
  update.state
end

players = ["Émile Łukasz", "Иван", "太郎", "Sam’s 🎲"].map { |name| Lcr::NewPlayer.new(name: name) }
open = finish(games, games.create_game(Lcr::NewGameRequest.new(players: players)))
puts "players: #{open.players.map(&:name).join(", ")}"
puts "open game: seat #{open.result.winner_seat} wins"

seed = SecureRandom.hex(32)
dealer_key = SecureRandom.hex(32)
players.first.seed_hash = Digest::SHA256.hexdigest(seed)
setup = Lcr::NewGameRequest.new(
  players: players,
  rules: Lcr::NewRules.new(variant: Lcr::VariantId::WILD, three_wilds: Lcr::ThreeWilds::TAKE_POT),
  stakes: Lcr::Stakes.new(chip_value: 10**12, currency: "coins", fee_basis_points: 250),
  sealed: true,
  receipts: true,
  allow_leaving: true,
  dealer_key: dealer_key
)
start = games.create_game(setup).state
seeds = [Lcr::PlayerSeed.new(seat: 0, seed: seed)]
begun = fairness.reveal(Lcr::RevealRequest.new(state: start, seeds: seeds, dealer_key: dealer_key)).state
left = games.leave(Lcr::LeaveRequest.new(state: begun, seat: 3, dealer_key: dealer_key))
ended = finish(games, left, dealer_key)
key = fairness.list_public_keys(Lcr::PublicKeysRequest.new(dealer_key: dealer_key)).keys.first.public_key
verdict = fairness.verify(Lcr::VerifyRequest.new(start: start, _end: ended, public_key: key, seen: begun))
puts "game with receipts: seat #{ended.result.winner_seat} wins, #{verdict.reason || "verified"}, fee #{verdict.fee}"

called_off = games.void_game(Lcr::VoidRequest.new(state: games.create_game(setup).state, dealer_key: dealer_key))
puts "#{called_off.state.no_winner} game: seat 0 gets back #{called_off.payouts.first.paid_out}"
