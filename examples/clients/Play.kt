// Plays three games through generated models, over the JDK's HTTP client. See docs/clients.md.
import java.net.URI
import java.net.http.HttpClient
import java.net.http.HttpRequest
import java.net.http.HttpResponse
import java.security.MessageDigest
import java.util.HexFormat
import java.util.UUID
import org.openapitools.client.infrastructure.Serializer
import org.openapitools.client.models.*

// With nulls written out, as several mobile serializers do by default.
val gson = Serializer.gsonBuilder.serializeNulls().create()
val http: HttpClient = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()
lateinit var server: String

inline fun <reified T> post(path: String, body: Any): T {
    val request = HttpRequest.newBuilder(URI("$server/v1/$path"))
        .header("Content-Type", "application/json")
        .POST(HttpRequest.BodyPublishers.ofString(gson.toJson(body)))
    val answer = http.send(request.build(), HttpResponse.BodyHandlers.ofString())
    check(answer.statusCode() == 200) { gson.fromJson(answer.body(), Problem::class.java) }
    return gson.fromJson(answer.body(), T::class.java)
}

fun finish(first: Update, dealerKey: String? = null): State {
    var update = first
    while (true) {
        val next = update.next ?: return update.state
        update = if (next.action == Action.take) {
            val seats = next.seats!!.take(next.chips!!)
            post("games/take", TakeRequest(update.state, dealerKey = dealerKey, take = seats))
        } else {
            post("games/roll", RollRequest(update.state, dealerKey = dealerKey))
        }
    }
}

fun main(args: Array<String>) {
    server = args.firstOrNull() ?: "http://127.0.0.1:8000"
    val players = listOf("Émile Łukasz", "Иван", "太郎", "Sam’s 🎲").map { NewPlayer(it) }
    val open = finish(post("games", NewGameRequest(players)))
    println("players: ${open.players.joinToString { it.name }}")
    println("open game: seat ${open.result?.winnerSeat} wins")

    val (seed, dealerKey) = List(2) { UUID.randomUUID().toString() }
    val hash = HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(seed.toByteArray()))
    val setup = NewGameRequest(
        listOf(players[0].copy(seedHash = hash)) + players.drop(1),
        rules = NewRules(VariantId.wild, ThreeWilds.take_pot),
        stakes = Stakes(1_000_000_000_000, "coins", feeBasisPoints = 250),
        sealed = true,
        receipts = true,
        allowLeaving = true,
        dealerKey = dealerKey,
    )
    val start = post<Update>("games", setup).state
    val reveal = RevealRequest(start, seeds = listOf(PlayerSeed(0, seed)), dealerKey = dealerKey)
    val begun = post<Update>("games/reveal", reveal).state
    val end = finish(post("games/leave", LeaveRequest(begun, seat = 3, dealerKey = dealerKey)), dealerKey)
    val key = post<PublicKeyList>("public-keys", PublicKeysRequest(dealerKey)).propertyKeys[0].publicKey
    val seen = gson.fromJson(gson.toJson(begun), SeenState::class.java)
    val verdict = post<Verdict>("games/verify", VerifyRequest(start, end, publicKey = key, seen = seen))
    println("game with receipts: seat ${end.result?.winnerSeat} wins, ${verdict.reason ?: "verified"}, fee ${verdict.fee}")

    val void = post<Update>("games/void", VoidRequest(post<Update>("games", setup).state, dealerKey = dealerKey))
    println("${void.state.noWinner} game: seat 0 gets back ${void.payouts?.first()?.paidOut}")
}
