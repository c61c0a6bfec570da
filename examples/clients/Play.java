// Plays three games through a generated client. See docs/clients.md.
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.FairnessApi;
import org.openapitools.client.api.GamesApi;
import org.openapitools.client.model.*;

public class Play {
  static String secret() {
    var bytes = new byte[32];
    new SecureRandom().nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }

  static State finish(GamesApi games, Update update, String dealerKey) throws ApiException {
    for (Next due; (due = update.getNext()) != null; ) {
      var state = update.getState();
      if (due.getAction() == Action.TAKE) {
        var seats = due.getSeats().stream().limit(due.getChips()).toList();
        update = games.take(new TakeRequest().state(state).take(seats).dealerKey(dealerKey));
      } else {
        update = games.roll(new RollRequest().state(state).dealerKey(dealerKey));
      }
    }
    return update.getState();
  }

  public static void main(String[] arguments) throws ApiException, NoSuchAlgorithmException {
    var client = new ApiClient();
    if (arguments.length > 0) client.updateBaseUri(arguments[0]);
    var games = new GamesApi(client);
    var fairness = new FairnessApi(client);

    var names = Stream.of("Émile Łukasz", "Иван", "太郎", "Sam’s 🎲");
    var players = names.map(name -> new NewPlayer().name(name)).toList();
    var open = finish(games, games.createGame(new NewGameRequest().players(players)), null);
    System.out.println("players: " + String.join(", ", open.getPlayers().stream().map(Player::getName).toList()));
    System.out.printf("open game: seat %d wins%n", open.getResult().getWinnerSeat());

    String seed = secret(), dealerKey = secret();
    var hash = MessageDigest.getInstance("SHA-256").digest(seed.getBytes(StandardCharsets.UTF_8));
    players.get(0).setSeedHash(HexFormat.of().formatHex(hash));
    var setup = new NewGameRequest()
        .players(players)
        .rules(new NewRules().variant(VariantId.WILD).threeWilds(ThreeWilds.TAKE_POT))
        .stakes(new Stakes().chipValue(1_000_000_000_000L).currency("coins").feeBasisPoints(250))
        .sealed(true)
        .receipts(true)
        .allowLeaving(true)
        .dealerKey(dealerKey);
    var start = games.createGame(setup).getState();
    var seeds = List.of(new PlayerSeed().seat(0).seed(seed));
    var begun = fairness.reveal(new RevealRequest().state(start).seeds(seeds).dealerKey(dealerKey)).getState();
    var end = finish(games, games.leave(new LeaveRequest().state(begun).seat(3).dealerKey(dealerKey)), dealerKey);
    var house = fairness.listPublicKeys(new PublicKeysRequest().dealerKey(dealerKey));
    var verdict = fairness.verify(new VerifyRequest()
        .start(start)
        .end(end)
        .publicKey(house.getKeys().get(0).getPublicKey())
        .seen(client.getObjectMapper().convertValue(begun, SeenState.class)));
    var found = Objects.requireNonNullElse(verdict.getReason(), "verified");
    System.out.printf(
        "game with receipts: seat %d wins, %s, fee %d%n", end.getResult().getWinnerSeat(), found, verdict.getFee());

    var calledOff = games.voidGame(new VoidRequest().state(games.createGame(setup).getState()).dealerKey(dealerKey));
    System.out.printf(
        "%s game: seat 0 gets back %d%n", calledOff.getState().getNoWinner(), calledOff.getPayouts().get(0).getPaidOut());
  }
}
