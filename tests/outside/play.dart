// Plays through the generated models. dart:io stands in for the package `http`.
import 'dart:convert';
import 'dart:io';

import 'models.dart';

// Dart has no SHA-256 without a package, so the test gives a seed and its hash.
Future<void> main(List<String> arguments) async {
  final [server, seed, hash, dealerKey] = arguments;
  final http = HttpClient();

  Future<Object?> post(String path, Object body) async {
    final request = await http.postUrl(Uri.parse('$server/v1/$path'));
    request.headers.contentType = ContentType.json;
    request.write(jsonEncode(body));
    final answer = await request.close();
    final read = jsonDecode(await utf8.decodeStream(answer));
    if (answer.statusCode != 200) throw StateError(Problem.fromJson(read)!.code);
    return read;
  }

  Future<Update> move(String path, Object body) async => Update.fromJson(await post(path, body))!;

  // No request here sets a list, which the generator's own default would send as [].
  List<NewPlayer> players() => [
    for (final name in ['Zoë 🎲', 'Ben', 'Cy', 'Di']) NewPlayer(name: name),
  ];
  final open = await move('games', NewGameRequest(players: players()));
  final played = await move('games/play', PlayRequest(state: open.state));
  if (played.next != null) throw StateError('play made no move');
  print('open game: seat ${played.state.result!.winnerSeat} wins');

  final setup = NewGameRequest(
    players: players()..first.seedHash = hash,
    rules: NewRules(variant: VariantId.wild, threeWilds: ThreeWilds.takePot),
    stakes: Stakes(chipValue: 1000000000000, currency: 'coins', feeBasisPoints: 250),
    sealed_: true,
    receipts: true,
    allowLeaving: true,
    dealerKey: dealerKey,
  );
  final start = (await move('games', setup)).state;
  final seeds = [PlayerSeed(seat: 0, seed: seed)];
  var update = await move('games/reveal', RevealRequest(state: start, seeds: seeds, dealerKey: dealerKey));
  update = await move('games/leave', LeaveRequest(state: update.state, seat: 3, dealerKey: dealerKey));
  while (update.next != null) {
    update = update.next!.action == Action.take
        ? await move('games/take', TakeRequest(state: update.state, dealerKey: dealerKey))
        : await move('games/roll', RollRequest(state: update.state, dealerKey: dealerKey));
  }
  final house = PublicKeyList.fromJson(await post('public-keys', PublicKeysRequest(dealerKey: dealerKey)))!;
  final record = VerifyRequest(start: start, end: update.state, publicKey: house.keys.first.publicKey);
  final verdict = Verdict.fromJson(await post('games/verify', record))!;
  final winner = update.state.result!.winnerSeat;
  print('game with receipts: seat $winner wins, ${verdict.reason ?? 'verified'}, fee ${verdict.fee}');

  final another = await move('games', setup);
  final calledOff = await move('games/void', VoidRequest(state: another.state, dealerKey: dealerKey));
  print('${calledOff.state.noWinner} game: seat 0 gets back ${calledOff.payouts.first.paidOut}');
  http.close();
}
