"""`player.js` in a browser: between tabs, and with the page at /verify."""

from tests.support.games import DEALER_KEY
from tests.support.links import pack, unpack
from tests.support.sealed import first_game
from tests.support.verify_page import check_with, opened, outcome

GUARD = {"dealer_key": DEALER_KEY}
LOAD = """async (publicKey) => {
  const { Player } = await import("/verify/player.js");
  window.player = new Player({ publicKey });
}"""


def tab(context, client):
    page = context.new_page()
    # An app's own page, at the same origin.
    page.goto("/healthz")
    page.evaluate(LOAD, client.ok("public-keys", **GUARD)["keys"][0]["public_key"])
    return page


def start_with(client, seed_hash):
    players = [{"name": "Ana", "seed_hash": seed_hash}, {"name": "Ben"}]
    return client.ok("games", players=players, sealed=True, receipts=True, **GUARD)["state"]


def test_two_tabs_that_write_at_once_lose_no_seed_and_spend_each_once(page, client):
    tabs = [tab(page.context, client) for _ in range(2)]

    def at_once(script, arguments):
        wait = "new Promise((go) => (new BroadcastChannel('go').onmessage = go))"
        for each, given in zip(tabs, arguments, strict=True):
            each.evaluate(f"(given) => void (window.done = {wait}.then(() => {script}))", given)
        tabs[0].evaluate("new BroadcastChannel('go').postMessage(1)")
        return [each.evaluate("done") for each in tabs]

    promised = at_once("Promise.all(given.map(() => player.promise()))", [[0] * 10] * 2)
    starts = [[start_with(client, each) for each in promised[0] + promised[1]] for _ in tabs]
    accept = "player.accept(start).then(() => 'accepted', ({ code }) => code)"
    answers = at_once(f"Promise.all(given.map((start) => {accept}))", starts)
    assert [sorted(pair) for pair in zip(*answers, strict=True)] == [["accepted", "seed_used"]] * 20


def test_a_players_own_link_opens_green_and_is_held_to_their_copy(page, client, new_phone):
    app = tab(page.context, client)
    seed_hash = app.evaluate("player.promise()")

    def played(start):
        begun = client.ok("reveal", state=start, seeds=[{"seat": 0, "seed": seed}], **GUARD)
        return begun["state"], client.ok("play", state=begun["state"], **GUARD)["state"]

    start = start_with(client, seed_hash)
    seed = app.evaluate("(start) => player.accept(start)", start)["seed"]
    begun, end = played(start)
    app.evaluate("(end) => player.finish(end)", end)
    link = app.evaluate("player.history()")["games"][0]["link"]

    ended, said = opened(page, link)
    assert (ended, "Your seed counted" in said, "your own copy." in said) == ("valid", True, True)
    assert opened(new_phone(), link)[0] == "doubtful"
    edited = unpack(link) | {"seen": begun | {"pot": 1}}
    assert "differs from your own copy" in opened(page, f"/verify#{pack(edited)}")[1]
    void = client.ok("void", state=begun, **GUARD)["state"]
    assert (
        "contradicted itself" in opened(page, f"/verify#{pack({'start': start, 'end': void})}")[1]
    )
    second = start_with(client, seed_hash)
    remade = {"start": second, "end": played(second)[1]}
    assert "two games from one seed" in opened(page, f"/verify#{pack(remade)}")[1]

    stranger = new_phone()
    opened(stranger, f"/verify#{pack(unpack(link) | {'end': void, 'seen': None})}")
    said = check_with(stranger, "has published", "0" * 64)[1]
    assert ("was called off" in said, "a key that you have not given" in said) == (True, True)


def test_a_key_file_opened_as_the_record_is_taken_as_the_key(page):
    game = first_game(lambda g: g.start.opening and g.start.hashed_seats, receipts=True).request()
    assert opened(page, f"/verify#{pack(game)}")[0] == "doubtful"
    text = f"Our key:\r\n{game['start']['seal']['public_key']}\r\nthanks".encode()
    page.set_input_files("#record-file", {"name": "key.txt", "mimeType": "", "buffer": text})
    page.get_by_text("signed by the key that you gave").first.wait_for()
    assert outcome(page)[0] in ("valid", "warned")
