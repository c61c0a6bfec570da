<?php
// Plays three games through a generated client. See docs/clients.md.
declare(strict_types=1);

require __DIR__ . '/lcr/vendor/autoload.php';

use OpenAPI\Client\Api\FairnessApi;
use OpenAPI\Client\Api\GamesApi;
use OpenAPI\Client\Configuration;
use OpenAPI\Client\Model;

function finish(GamesApi $games, Model\Update $update, ?string $dealerKey = null): Model\State
{
    while ($due = $update->getNext()) {
        $move = ['state' => $update->getState(), 'dealer_key' => $dealerKey];
        if ($due->getAction() === Model\Action::TAKE) {
            $seats = array_slice($due->getSeats(), 0, $due->getChips());
            $update = $games->take(new Model\TakeRequest($move + ['take' => $seats]));
        } else {
            $update = $games->roll(new Model\RollRequest($move));
        }
    }
    return $update->getState();
}

$settings = (new Configuration())->setHost($argv[1] ?? 'http://127.0.0.1:8000');
[$games, $fairness] = [new GamesApi(config: $settings), new FairnessApi(config: $settings)];

$names = ['Émile Łukasz', 'Иван', '太郎', 'Sam’s 🎲'];
// Unlike a constructor, a setter checks its value.
$players = array_map(fn (string $name) => (new Model\NewPlayer())->setName($name), $names);
$open = finish($games, $games->createGame(new Model\NewGameRequest(['players' => $players])));
$seated = array_map(fn (Model\Player $player) => $player->getName(), $open->getPlayers());
echo 'players: ', implode(', ', $seated), "\n";
echo "open game: seat {$open->getResult()->getWinnerSeat()} wins\n";

$seed = bin2hex(random_bytes(32));
$dealer = ['dealer_key' => bin2hex(random_bytes(32))];
$players[0]->setSeedHash(hash('sha256', $seed));
$setup = new Model\NewGameRequest($dealer + [
    'players' => $players,
    'rules' => new Model\NewRules(['variant' => Model\VariantId::WILD, 'three_wilds' => Model\ThreeWilds::TAKE_POT]),
    'stakes' => new Model\Stakes(['chip_value' => 10 ** 12, 'currency' => 'coins', 'fee_basis_points' => 250]),
    'sealed' => true,
    'receipts' => true,
    'allow_leaving' => true,
]);
$start = $games->createGame($setup)->getState();
$seeds = [new Model\PlayerSeed(['seat' => 0, 'seed' => $seed])];
$begun = $fairness->reveal(new Model\RevealRequest($dealer + ['state' => $start, 'seeds' => $seeds]))->getState();
$left = $games->leave(new Model\LeaveRequest($dealer + ['state' => $begun, 'seat' => 3]));
$end = finish($games, $left, $dealer['dealer_key']);
$key = $fairness->listPublicKeys(new Model\PublicKeysRequest($dealer))->getKeys()[0]->getPublicKey();
$record = new Model\VerifyRequest(['start' => $start, 'end' => $end, 'public_key' => $key, 'seen' => $begun]);
$verdict = $fairness->verify($record);
$found = $verdict->getReason() ?? 'verified';
echo "game with receipts: seat {$end->getResult()->getWinnerSeat()} wins, $found, fee {$verdict->getFee()}\n";

$calledOff = $games->voidGame(new Model\VoidRequest($dealer + ['state' => $games->createGame($setup)->getState()]));
echo "{$calledOff->getState()->getNoWinner()} game: seat 0 gets back {$calledOff->getPayouts()[0]->getPaidOut()}\n";
