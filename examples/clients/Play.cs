// Plays three games through a generated client. See docs/clients.md.
using System.Security.Cryptography;
using System.Text;
using Lcr;
using Newtonsoft.Json.Linq;

var client = new Client(new HttpClient());
if (args.Length > 0) client.BaseUrl = args[0];

async Task<State> Finish(Update update, string? dealerKey = null)
{
    while (update.Next is { } next)
    {
        var before = update.State;
        update = next.Action == Lcr.Action.Take
            ? await client.TakeAsync(new() { State = before, Dealer_key = dealerKey })
            : await client.RollAsync(new() { State = before, Dealer_key = dealerKey });

        // A seat that is absent means the pot. Read as 0, it would mean the first player.
        var toPot = update.Events.Where(e => e.Type == "chips_moved" && e.To_seat == null);
        var fromPot = update.Events.Where(e => e.Type == "chips_moved" && e.From_seat == null);
        if (before.Pot + toPot.Sum(e => e.Chips) - fromPot.Sum(e => e.Chips) != update.State.Pot)
            throw new InvalidDataException("The events do not add up to the pot.");
    }
    return update.State;
}

NewPlayer[] players = [.. new[] { "Émile Łukasz", "Иван", "太郎", "Sam’s 🎲" }.Select(name => new NewPlayer { Name = name })];
var end = await Finish(await client.CreateGameAsync(new() { Players = players }));
Console.WriteLine($"players: {string.Join(", ", end.Players.Select(player => player.Name))}");
Console.WriteLine($"open game: seat {end.Result.Winner_seat} wins");

var seed = RandomNumberGenerator.GetHexString(64);
var dealerKey = RandomNumberGenerator.GetHexString(64);
players[0].Seed_hash = Convert.ToHexString(SHA256.HashData(Encoding.UTF8.GetBytes(seed)));
var setup = new NewGameRequest
{
    Players = players,
    Rules = new() { Variant = VariantId.Wild, Three_wilds = ThreeWilds.Take_pot },
    Stakes = new() { Chip_value = 1_000_000_000_000, Currency = "coins", Fee_basis_points = 250 },
    Sealed = true,
    Receipts = true,
    Allow_leaving = true,
    Dealer_key = dealerKey,
};
var start = (await client.CreateGameAsync(setup)).State;
var begun = await client.RevealAsync(
    new() { State = start, Seeds = [new() { Seat = 0, Seed = seed }], Dealer_key = dealerKey });
var left = await client.LeaveAsync(new() { State = begun.State, Seat = 3, Dealer_key = dealerKey });
end = await Finish(left, dealerKey);
var house = await client.ListPublicKeysAsync(new() { Dealer_key = dealerKey });
var seen = JObject.FromObject(begun.State).ToObject<SeenState>();
var verdict = await client.VerifyAsync(
    new() { Start = start, End = end, Public_key = house.Keys.First().Public_key, Seen = seen });
if (verdict.Would_have_won != null) throw new InvalidDataException("This game was not called off.");
Console.WriteLine(
    $"game with receipts: seat {end.Result.Winner_seat} wins, {verdict.Reason ?? "verified"}, fee {verdict.Fee}");

var another = await client.CreateGameAsync(setup);
var calledOff = await client.VoidGameAsync(new() { State = another.State, Dealer_key = dealerKey });
Console.WriteLine($"{calledOff.State.No_winner} game: seat 0 gets back {calledOff.Payouts.First().Paid_out}");
