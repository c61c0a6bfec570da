// Plays three games through a generated client. See docs/clients.md.
import 'dart:convert';
import 'dart:math';

import 'package:crypto/crypto.dart';
import 'package:openapi/api.dart';

String secret() => [for (var i = 0; i < 64; i++) Random.secure().nextInt(16).toRadixString(16)].join();

Future<void> main(List<String> arguments) async {
  final client = ApiClient(basePath: arguments.firstOrNull ?? 'http://127.0.0.1:8000');
  final (games, fairness) = (GamesApi(client), FairnessApi(client));
  final players = [
    for (final name in ['Émile Łukasz', 'Иван', '太郎', 'Sam’s 🎲']) NewPlayer(name: name),
  ];

  // A request can also be read from stored JSON. With no `seats`, `play` moves for everyone.
  final stored = jsonEncode({'state': (await games.createGame(NewGameRequest(players: players)))!.state});
  final open = (await games.play(PlayRequest.fromJson(jsonDecode(stored))!))!.state;
  print('players: ${open.players.map((player) => player.name).join(', ')}');
  print('open game: seat ${open.result!.winnerSeat} wins');

  final (seed, dealerKey) = (secret(), secret());
  players.first.seedHash = sha256.convert(utf8.encode(seed)).toString();
  final setup = NewGameRequest(
    players: players,
    rules: NewRules(variant: VariantId.wild, threeWilds: ThreeWilds.takePot),
    stakes: Stakes(chipValue: 1000000000000, currency: 'coins', feeBasisPoints: 250),
    sealed_: true,
    receipts: true,
    allowLeaving: true,
    dealerKey: dealerKey,
  );
  final start = (await games.createGame(setup))!.state;
  final seeds = [PlayerSeed(seat: 0, seed: seed)];
  final begun = (await fairness.reveal(RevealRequest(state: start, seeds: seeds, dealerKey: dealerKey)))!.state;
  var update = (await games.leave(LeaveRequest(state: begun, seat: 3, dealerKey: dealerKey)))!;
  while (update.next != null) {
    final move = update.next!.action == Action.take
        ? games.take(TakeRequest(state: update.state, dealerKey: dealerKey))
        : games.roll(RollRequest(state: update.state, dealerKey: dealerKey));
    update = (await move)!;
  }
  final house = (await fairness.listPublicKeys(PublicKeysRequest(dealerKey: dealerKey)))!;
  final record = VerifyRequest(
    start: start,
    end: update.state,
    publicKey: house.keys.first.publicKey,
    seen: SeenState.fromJson(jsonDecode(jsonEncode(begun))),
  );
  final verdict = (await fairness.verify(record))!;
  final winner = update.state.result!.winnerSeat;
  print('game with receipts: seat $winner wins, ${verdict.reason ?? 'verified'}, fee ${verdict.fee}');

  final another = (await games.createGame(setup))!;
  final calledOff = (await games.voidGame(VoidRequest(state: another.state, dealerKey: dealerKey)))!;
  print('${calledOff.state.noWinner} game: seat 0 gets back ${calledOff.payouts.first.paidOut}');
  client.client.close();
}
