"""Friends on their own phones."""

import io
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
import requests
import segno
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, OVER, SIDEWAYS, broken_words, fits, is_in_sight, press
from tests.support.rooms import FOLDER, Phone, relay, run_out_the_clock
from tests.support.server import ROOT, Process, environment, free_port, is_closed, wait_until
from tests.support.tools import nginx, run

LOG, IN = "#log li", "I\u2019m in for $1.50"
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def arrive(page, link, name, button="Join"):
    page.goto(link)
    expect(page.locator("#terms")).not_to_be_empty()
    page.get_by_label("Your name").fill(name)
    expect(page.locator("#enter")).to_contain_text(button)
    page.locator("#enter").press("Enter")
    return page


def tap_next(page, label):
    expect(page.locator("#start[aria-disabled=false]")).to_have_text(label)
    page.locator("#start").press("Enter")


def expect_people(page, *lines):
    expect(page.locator("#seated span")).to_have_text(list(lines))


def play(watcher, database, pages, moves=1000):
    """Each page moves for its own name. Anyone else's time runs out."""
    for _ in range(moves):
        update = watcher.latest()["update"]
        if "next" not in update:
            return
        step, name = (
            update["state"]["step"],
            update["state"]["players"][update["next"]["seat"]]["name"],
        )
        if name not in pages:
            run_out_the_clock(database)
        else:
            offer = pages[name].locator(f"[data-step='{step}'] #act[aria-disabled=false]")
            offer.wait_for()
            (
                pages[name].locator(".seat:enabled").last
                if update["next"].get("chips") == 1
                else offer
            ).press("Enter")
        wait_until(lambda step=step: watcher.latest()["update"]["state"]["step"] > step)


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The rooms as their README says to install them, far from this project."""
    folder = tmp_path_factory.mktemp("copy") / "my rooms"
    run("make", "copy-rooms", f"TO={folder}", cwd=ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", folder / ".venv")
    tested = ["-c", ROOT / "requirements/dev.txt", "--no-compile"]
    run("pip", "--python", ".venv", "install", "-r", "requirements.txt", *tested, cwd=folder)
    return folder


def test_on_a_copy_people_come_go_and_change_browsers_and_all_settle_up_alike(
    new_phone, server, copy, tmp_path
):
    database, port, odd = tmp_path / "db", free_port(), "<img src=x>"
    with ExitStack() as stack:

        def start_relay():
            return stack.enter_context(relay(server, database, port, 600, copy))

        running, ana = start_relay(), new_phone()
        ana.on("response", lambda got: got.status != 404 or pytest.fail(got.url))
        ana.goto(running.url)
        ana.get_by_label("Your name").fill("Ana")
        ana.get_by_role("combobox", name="The game").select_option("wild")
        ana.get_by_label("Play for stakes").check()
        ana.get_by_label("Each chip is worth").fill("50c")
        press(ana, "Make a room")
        link = ana.locator("#link[href]").inner_text()
        watcher = Phone(running.url, link.rpartition("=")[2])
        pages = {"Ana": ana, "Ben": arrive(new_phone(), f"{link}.", "Ben")}
        expect(pages["Ben"].locator("#terms")).to_contain_text(
            "Wild at $0.50 a chip. Each game costs $1.50"
        )
        expect_people(ana, "Ana (you, host)", "Ben")
        gone_home = arrive(new_phone(), link, odd)
        expect_people(ana, "Ana (you, host)", "Ben", odd)
        tap_next(ana, "Start")
        expect(gone_home.locator("#table")).to_be_visible()
        gone_home.close()
        play(watcher, database, pages, 3)

        # A late friend waits, Ben changes browsers, and the relay restarts, all in mid-game.
        di = arrive(new_phone(), link, "Di", "Ask to join")
        pages["Ben"].get_by_role("button", name="Let them in").click()
        expect_people(
            ana, "Ana (you, host)", "Ben", f"{odd} (away)", "Di (waiting for the next game)"
        )
        first_browser = pages["Ben"]
        pages["Ben"] = arrive(new_phone(), link, "ben", "Ask to join")
        press(pages["Ben"], "That\u2019s me")
        code = first_browser.locator("#claims p").inner_text()[-5:]
        expect(pages["Ben"].locator("#entry-note")).to_contain_text(code)
        first_browser.get_by_role("button", name="Yes, give them the seat").click()
        expect(first_browser.locator("#entry-note")).to_contain_text("moved to another browser")
        expect(first_browser.locator("#caption")).to_contain_text("You are watching")
        running.stop()
        running = start_relay()
        ana.reload()
        play(watcher, database, pages)
        phones = [ana, pages["Ben"], di, first_browser]
        for page in phones:
            expect(page.locator("#act")).to_have_text(
                "Ask to join for $1.50" if page is first_browser else OVER
            )
            assert page.locator(LOG).all_inner_texts() == ana.locator(LOG).all_inner_texts()
            assert (fits(page), page.locator("img").count()) == (True, 1)
        expect(ana.locator("#log")).to_contain_text(f"The computer moves for {odd}.")

        # The second game is another one. Its host leaves, and a watcher sleeps through its end.
        press(ana, "Change the game")
        ana.get_by_role("combobox", name="The game").select_option("classic")
        press(ana, "Play this next")
        expect(di.locator("#lobby-title")).to_have_text("A room for Classic at $0.50 a chip")
        for page in (ana, pages["Ben"]):
            tap_next(page, IN)
            expect(page.locator("#back-out")).to_be_visible()
        expect(di.locator("#who-is-in")).to_have_text(
            f"In for $1.50: Ana, Ben, and you. Not in: {odd} (away)."
        )
        tap_next(di, f"Start without {odd}")
        expect(ana.locator("#game")).to_have_attribute("data-step", "0")
        first_browser.evaluate(HIDE, True)
        press(ana, "Leave the room")
        press(ana, "Leave")
        expect_people(
            di,
            "Ana (has left)",
            "Ben (host)",
            f"{odd} (away, waiting for the next game)",
            "Di (you)",
        )
        play(watcher, database, {"Ben": pages["Ben"], "Di": di})
        expect(di.locator("#lines li")).to_have_count(2)
        named = pages | {"Di": di}
        debts = [re.split(r" pays | \$", x) for x in di.locator("#payments span").all_inner_texts()]
        payer, payee, _ = next(debt for debt in debts if debt[1] in named)
        named[payee].get_by_role("button", name=f"Paid: {payer}").click()
        expect(di.locator("#lines li").last).to_contain_text(f"Recorded by {payee}.")
        expect(di.locator("#payments .paid small")).to_have_text(f"Marked by {payee}")
        for page in (pages["Ben"], di):
            tap_next(page, IN)
        tap_next(di, f"Start without {odd}")
        first_browser.evaluate(HIDE, False)

        *games, payment = watcher.latest()["evening"]
        nets = dict.fromkeys(["Ana", "Ben", odd, "Di"], 0)
        for state in (game["state"] for game in games):
            for seat, player in enumerate(state["players"]):
                nets[player["name"]] += 450 * (seat == state["result"]["winner_seat"]) - 150
        nets[payment["from"]] += payment["units"]
        nets[payment["to"]] -= payment["units"]
        for page in phones:
            expect(page.locator("#lines li")).to_have_count(3)
            owed = page.locator("#payments span").all_inner_texts()
            assert owed == di.locator("#payments span").all_inner_texts()
            gainers = [
                x["state"]["players"][x["state"]["result"]["winner_seat"]]["name"] for x in games
            ]
            own = [name for name in (*gainers, payee) if named.get(name) is page]
            assert page.locator("#lines button").count() == len(own)
        for payer, payee, amount in (re.split(r" pays | \$", line) for line in owed):
            nets[payer] += round(float(amount) * 100)
            nets[payee] -= round(float(amount) * 100)
        assert set(nets.values()) == {0}


@pytest.fixture
def room(server, page, tmp_path):
    """Ana, who has no page, and Ben, who has."""
    with relay(server, tmp_path / "db", turn_seconds=600) as running:
        ana = Phone(running.url).make_room()
        page.clock.install()
        arrive(page, f"{running.url}/?room={ana.room}", "Ben")
        expect_people(page, "Ana (host)", "Ben (you)")
        yield ana


def play_out(phones):
    while due := phones[0].latest()["update"].get("next"):
        assert phones[due["seat"]].act("move").ok


def test_a_stranger_with_the_link_and_two_browsers_changes_nothing(new_phone, server, tmp_path):
    with relay(server, tmp_path / "db", turn_seconds=600) as running:
        ana = Phone(running.url).make_room(stakes={"chip_value": 100, "currency": "USD"})
        friends = [ana, *(Phone(running.url, ana.room) for _ in range(2))]
        for friend, name in zip(friends[1:], ("Ben", "Cy"), strict=True):
            assert friend.post("join", name=name).ok
        assert ana.act("start").ok
        play_out(friends)
        assert friends[2].post("leave").ok
        link, before, host = f"{running.url}/?room={ana.room}", ana.latest(), new_phone()
        host.add_init_script(f"localStorage.roomsToken = '{ana.headers['Authorization'][7:]}'")
        host.goto(link)
        expect(host.locator("#payments span")).to_have_count(2)
        owed = host.locator("#payments span").all_inner_texts()

        # One claims the seat of a friend who has gone, and the other the host's.
        browsers = [arrive(new_phone(), link, name, "Ask to join") for name in ("cy", "Ana")]
        for page in browsers:
            page.get_by_role("button", name="That\u2019s me").click()
            expect(page.locator("#entry-note")).to_contain_text("sit down under a new name")
        expect(host.locator("#claims p")).to_contain_text(["asks for your seat"])
        claims = [{"claim": claim["id"], "agree": True} for claim in ana.latest()["claims"]]
        for page in browsers:
            expect(page.locator("#entry-note")).to_contain_text("Your code is")
            offered = page.locator("main button:visible").all_inner_texts()
            assert not {"Paid", "Start", "Let them in", "Remove", "No"} & set(offered)
            stranger = Phone(running.url, ana.room)
            stranger.headers = {"X-Rooms-Token": page.evaluate("localStorage.roomsToken")}
            paid = {"from": "Cy", "to": "Ana", "currency": "USD", "units": 300, "lines": 1}
            tries = [("pay", paid), ("strike", {"line": 0, "struck": True}), ("start", {})]
            tries += [(route, {"person": before["host"]}) for route in ("remove", "host")]
            tries += [("answer", claim) for claim in claims]
            assert {stranger.act(route, **body).status_code for route, body in tries} == {403}

        host.get_by_role("button", name="No", exact=True).first.click()
        expect(browsers[1].locator("#entry-note")).to_have_text("That was not agreed to.")
        assert host.locator("#payments span").all_inner_texts() == owed
        kept = "people", "host", "evening", "kept_until"
        assert [ana.latest()[field] for field in kept] == [before[field] for field in kept]

        # If that was Cy with a new phone, she can be paid under a new name.
        cy = arrive(browsers[0], link, "Cy B", "Ask to join")
        host.get_by_role("button", name="Let them in").click()
        press(cy, "Record another payment")
        expect(cy.get_by_label("To whom")).to_have_value("Cy B")
        cy.get_by_label("How much").fill("3")
        press(cy, "Record it")
        expect(host.locator("#lines li").last).to_contain_text("paid Cy B $3.00. Recorded by Cy B")


def test_a_payer_squares_up_with_a_winner_whose_phone_is_dead_and_hears_of_it(
    page, server, tmp_path
):
    with relay(server, tmp_path / "db", turn_seconds=600) as running:
        ana = Phone(running.url).make_room(stakes={"chip_value": 100, "currency": "USD"})
        friends = {"Ana": ana, "Ben": Phone(running.url, ana.room), "Cy": Phone(ana.url, ana.room)}
        assert all(friends[name].post("join", name=name).ok for name in ("Ben", "Cy"))
        assert ana.act("start").ok
        play_out(list(friends.values()))
        end = ana.latest()["update"]["state"]
        winner = end["players"][end["result"]["winner_seat"]]["name"]
        payer, other = (name for name in friends if name != winner)
        token = friends[payer].headers["Authorization"][7:]
        page.add_init_script(f"localStorage.roomsToken = '{token}'")
        page.goto(f"{running.url}/?room={ana.room}")
        heard = page.locator("#evening-announcer")

        expect(page.locator("#payments button:visible")).to_have_count(1)
        press(page, "Record another payment")
        page.get_by_label("How much").fill("1")
        expect(page.locator("#typed-reading")).to_have_text(f"{payer} paid {winner} $1.00.")
        page.get_by_label("Who paid").select_option(other)
        expect(page.locator("#typed-reading")).to_have_text(f"Ask {winner} to record that.")
        press(page, "Cancel")
        press(page, f"Paid: {payer} pays {winner} $3.00")
        expect(heard).to_have_text(
            f"{payer} paid {winner} $3.00. Recorded by {payer}. You are square."
        )
        press(page, f"Undo: {payer} paid {winner} $3.00")
        expect(heard).to_contain_text(re.compile(f"^Struck out: .* {payer} pays {winner} .3.00.$"))
        expect(page.locator("#lines button")).to_have_count(0)

        # In the next game, what is paid beyond the debt waits, and can be taken back.
        assert (friends[payer].act("agree").ok, friends[other].act("start").ok) == (True, True)
        paid = {"from": payer, "to": winner, "currency": "USD", "units": 600}
        assert friends[payer].post("pay", lines=2, **paid).ok
        expect(page.locator("#uncounted")).to_contain_text(f"its end: {payer} paid {winner} $3.00.")
        expect(page.locator("#payments span")).to_have_text([f"{other} pays {winner} $3.00"])
        press(page, f"Undo: {payer} paid {winner} $6.00")
        expect(page.locator("#payments span")).to_have_count(2)
        play_out([friends[payer], friends[other]])
        expect(heard).to_contain_text(re.compile(r"^You (won|lost) \$3.00\. "))


def test_the_button_counts_those_who_would_sit_out_if_they_are_many(page, room):
    assert all(Phone(room.url, room.room).post("join", name=name).ok for name in ("C", "D", "E"))
    stakes = {"chip_value": 100, "currency": "USD"}
    assert room.post("game", rules={"variant": "classic"}, stakes=stakes).ok
    assert room.act("agree").ok
    tap_next(page, "I\u2019m in for $3.00")
    expect(page.locator("#start")).to_have_text("Start without 3 people")
    expect(page.locator("#who-is-in")).to_contain_text("Not in: C, D, and E.")


def test_a_new_price_is_agreed_to_first_and_an_old_question_does_not_stand(page, room):
    assert room.post(
        "game", rules={"variant": "classic"}, stakes={"chip_value": 500, "currency": "USD"}
    ).ok
    expect(page.locator("#next-announcer")).to_have_text(
        "The stakes have changed: a game now costs $15.00. "
        "To play the next game, say that you are in for $15.00."
    )
    for backs_out in (True, False):
        tap_next(page, "I\u2019m in for $15.00")
        expect(page.locator("#who-is-in")).to_have_text("In for $15.00: you. Not in: Ana.")
        expect(page.locator("#start[aria-disabled=true]")).to_have_text("Start")
        if backs_out:
            press(page, "I\u2019m out")
    assert room.act("agree").ok
    expect(page.locator("#who-is-in")).to_have_text("Everyone is in for $15.00.")
    press(page, "Leave the room")
    assert room.act("start").ok
    expect(page.locator("#question")).to_be_hidden()
    assert room.post("remove", person=room.latest()["playing"][1]).ok
    expect(page.locator("#entry-note")).to_contain_text("The host removed you")
    page.locator("#act").press("Enter")
    wait_until(lambda: room.me()["judges"])


def test_the_page_works_behind_a_password_and_without_what_safari_15_lacks(page, room):
    port, users = free_port(), {"users": "ana:{PLAIN}sesame\n"}
    guard = f"auth_basic rooms; auth_basic_user_file users; proxy_pass {room.url};"
    with nginx(f"server {{ listen 127.0.0.1:{port}; location / {{ {guard} }} }}", port, users):
        page.add_init_script("delete AbortSignal.timeout")
        arrive(page, f"http://ana:sesame@127.0.0.1:{port}/?room={room.room}", "Cy")
        expect_people(page, "Ana (host)", "Ben", "Cy (you)")
        assert "sesame" not in page.locator("#link").inner_text()


def test_a_phone_that_slept_catches_up_is_back_and_its_double_tap_rolls_once(page, room, tmp_path):
    page.evaluate(HIDE, True)
    assert all(room.act(action).ok for action in ("start", "move"))
    play(room, tmp_path / "db", {}, 1)
    assert [person["missed"] for person in room.latest()["people"]] == [False, True]
    expect(page.locator("#game")).to_be_hidden()
    with page.expect_response("**/back"):
        page.evaluate(HIDE, False)
    assert not room.latest()["people"][1]["missed"]
    while room.latest()["update"]["next"]["seat"] == 0:
        assert room.act("move").ok
    step = room.latest()["update"]["state"]["step"]
    page.locator(f"[data-step='{step}'] #act[aria-disabled=false]").dblclick()
    expect(page.locator("#game")).to_have_attribute("data-step", str(step + 1))
    assert page.locator(LOG, has_text="Ben rolls").count() == 2


def test_a_tab_that_was_opened_before_joining_learns_whose_it_is(page, room):
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "Leave the room")
    press(page, "Leave")
    expect(other.locator("#entry")).to_be_visible()
    press(page, "Join")
    expect_people(other, "Ana (host)", "Ben (you)")


def test_a_silent_stream_is_said_within_15_seconds_and_an_expired_room_is_too(page, room, tmp_path):
    page.route("**/events*", lambda _held_by_a_proxy: None)
    page.evaluate(HIDE, False)
    page.clock.run_for(15_000)
    expect(page.get_by_role("alert")).to_contain_text("connection is lost")
    page.unroute_all(behavior="ignoreErrors")
    page.evaluate(HIDE, False)
    expect(page.locator("#failure")).to_be_hidden()
    run_out_the_clock(tmp_path / "db", "touched")
    expect(page.get_by_role("alert")).to_contain_text("may have expired")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("no such room")


@pytest.mark.parametrize("size", [SIDEWAYS, DESKTOP], ids=["sideways", "desktop"])
def test_the_result_stays_in_sight_and_a_rematch_opens_on_the_table(page, room, tmp_path, size):
    page.set_viewport_size(size)
    assert room.act("start").ok
    while due := room.latest()["update"].get("next"):
        room.act("move") if due["seat"] == 0 else play(room, tmp_path / "db", {"Ben": page}, 1)
    press(page, OVER)
    assert [is_in_sight(page.locator(part)) for part in ("#prompt", "#start")] == [True] * 2
    page.locator("#qr").scroll_into_view_if_needed()
    assert room.act("start").ok
    expect(page.locator("#game")).to_have_attribute("data-step", "0")
    assert is_in_sight(page.locator("#pot"))


def test_behind_a_prefix_the_qr_code_holds_the_printed_link_which_can_be_copied(page, room):
    port = free_port()
    with nginx(
        f"server {{ listen 127.0.0.1:{port}; location /a/ {{ proxy_pass {room.url}/; }} }}", port
    ):
        link, drawn = f"http://127.0.0.1:{port}/a/?room={room.room}", io.BytesIO()
        page.context.grant_permissions(["clipboard-read"])
        page.goto(link)
        page.get_by_role("button", name="Copy the link").click()
        segno.make_qr(link).save(drawn, kind="svg", light="white", omitsize=True)
        assert (
            requests.get(page.locator("#qr").evaluate("qr => qr.src"), timeout=30).content
            == drawn.getvalue()
        )
        assert (
            page.evaluate("navigator.clipboard.readText()")
            == page.locator("#link").inner_text()
            == link
        )


def test_the_readmes_nginx_routes_each_room_to_its_own_process(server, tmp_path):
    (config,) = re.findall(r"```nginx\n(.*?)```", (FOLDER / "README.md").read_text(), re.DOTALL)
    with ExitStack() as stack:
        for prefix, stock in (("a-", ":8081"), ("b-", ":8082")):
            running = stack.enter_context(relay(server, tmp_path / prefix, ROOMS_ID_PREFIX=prefix))
            config = config.replace(stock, f":{running.port}")
        port = free_port()
        proxy = stack.enter_context(
            nginx(config.replace("listen 8080", f"listen 127.0.0.1:{port}"), port)
        )
        phones = [Phone(proxy.url).make_room() for _ in range(2)]
        assert {phone.room[:2] for phone in phones} == {"a-", "b-"}
        assert all(phone.act(action).ok for phone in phones for action in ("computer", "start"))


def test_make_rooms_starts_the_relay_with_the_service_and_stops_both(tmp_path):
    port, service = free_port(), free_port()
    command = ["make", "rooms", f"ROOMS_PORT={port}", f"SERVICE_PORT={service}"]
    with Process(command, port, "/", ROOT, ROOMS_DATABASE=str(tmp_path / "db")) as make:
        assert Phone(make.url).make_room().act("computer").ok
        make.stop()
        wait_until(lambda: all(map(is_closed, (port, service))))


def test_make_rooms_stops_and_names_the_setting_if_the_services_port_is_taken(server):
    command = ["make", "rooms", f"ROOMS_PORT={free_port()}", f"SERVICE_PORT={server.port}"]
    done = subprocess.run(
        command, cwd=ROOT, env=environment(), capture_output=True, text=True, timeout=120
    )
    assert (done.returncode, "http" in done.stdout, "Change SERVICE_PORT" in done.stderr) == (
        2,
        False,
        True,
    )


@pytest.mark.with_pauses
def test_a_tap_for_the_old_price_is_ignored(page, room):
    stakes = {"chip_value": 100, "currency": "USD"}
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    assert room.post("game", rules={"variant": "classic"}, stakes=stakes).ok
    wait_until(lambda: page.clock.run_for(1) or "$3.00" in page.locator("#start").inner_text())
    press(page, "I\u2019m in for $3.00")
    page.clock.run_for(1000)
    assert len(room.latest()["undecided"]) == 2
    with page.expect_response("**/agree"):
        press(page, "I\u2019m in for $3.00")
    assert len(room.latest()["undecided"]) == 1


AWAKE = """Object.defineProperty(navigator, "wakeLock", {value: {
  async request() {
    if (!window.mayAsk) throw new DOMException("", "NotAllowedError");
    window.isAwake = true;
    return {release: () => (window.isAwake = false)};
  },
}})"""


def test_a_game_is_heard_and_keeps_the_screen_awake_and_who_walks_off_stays_away(
    page, room, tmp_path
):
    page.evaluate(AWAKE)
    tap_next(page, "Start")
    expect(page.locator("#act")).to_be_focused()
    assert room.act("move").ok
    expect(page.locator("#announcer")).to_contain_text(re.compile("Ana rolls .* Ben rolls to see"))
    assert not page.evaluate("window.mayAsk = true, window.isAwake")
    page.locator("#log-title").click()
    assert page.evaluate("isAwake")
    play(room, tmp_path / "db", {}, 1)
    expect(page.locator("#act")).to_have_text("I\u2019m back")
    expect(page.locator("#announcer")).to_contain_text("The computer moved for you.")
    page.evaluate("document.querySelector('#announcer').textContent = 'heard'")
    with page.expect_response("**/me"):
        page.clock.run_for(10_000)
    assert (room.latest()["people"][1]["missed"], page.evaluate("isAwake")) == (True, False)
    page.locator("#log-title").click()
    expect(page.locator("#act")).not_to_have_text("I\u2019m back")
    expect(page.locator("#announcer")).to_have_text("heard")


def test_with_large_text_roll_is_in_sight_on_ones_turn_and_no_live_region_is_hidden(page, room):
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert all(room.act(action).ok for action in ("start", "move"))
    expect(page.locator("#act[aria-disabled=false]")).to_have_text("Roll 3 dice")
    assert is_in_sight(page.locator("#act"))
    page.locator("#act").press("Enter")
    expect(page.locator("#game")).to_have_attribute("data-step", "2")
    assert room.latest()["update"]["next"]["seat"] == 0
    assert is_in_sight(page.locator("#dice"))
    regions = page.locator("[aria-live], [role=status], [role=alert]")
    assert "none" not in regions.evaluate_all("all => all.map(x => getComputedStyle(x).display)")


def test_without_the_service_the_evening_shows_and_no_question_covers_the_error(
    page, room, tmp_path
):
    assert room.act("start").ok
    while due := room.latest()["update"].get("next"):
        room.act("move") if due["seat"] == 0 else play(room, tmp_path / "db", {"Ben": page}, 1)
    page.route("**/v1/variants", lambda route: route.fulfill(status=502, json={"detail": "Down."}))
    page.reload()
    assert Phone(room.url, room.room).post("join", name="Cy").ok
    expect(page.locator("#standings")).to_contain_text("Ben")
    expect(page.locator("#claims")).to_contain_text("Cy asks")
    page.locator("#qr").scroll_into_view_if_needed()
    assert [is_in_sight(page.locator(x)) for x in ("#failure-reason", "#claims p")] == [True] * 2
    page.unroute_all()
    page.clock.run_for(2000)
    expect(page.locator("#failure")).to_be_hidden()
    page.set_viewport_size({"width": 320, "height": 568})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    page.evaluate("dispatchEvent(new Event('resize'))")
    assert broken_words(page) == []
