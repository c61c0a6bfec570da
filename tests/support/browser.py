"""The system's Chromium, and the table as a player works it."""

import os
import shutil

from playwright.sync_api import expect

from tests.support.server import ROOT
from tests.support.tools import run

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1200, "height": 740}
SIDEWAYS = {"width": 740, "height": 360}
# What the main button says once the game is over.
OVER = "See the tally"
# The pages' pauses for the eye and the finger are all this short, and their time limits longer.
NO_PAUSES = """{
  const later = setTimeout;
  window.setTimeout = (action, ms) => later(action, ms < 1000 ? 0 : ms);
}"""
LINES_OF_TEXT = """parts => parts.map(part => {
  const text = new Range();
  text.selectNodeContents(part);
  return new Set([...text.getClientRects()].map(({top}) => top)).size;
})"""


def launch(playwright):
    # The headless shell takes half the CPU time.
    names = os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium"
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "install Chromium, or name it in CHROMIUM"
    return playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


def fix_setup(page, **fields):
    """Add fields that the form does not offer, such as a seed, to each new game."""
    page.context.route(
        "**/v1/games",
        lambda route: route.continue_(post_data=route.request.post_data_json | fields),
    )


def set_up(page, names, computers=(), variant="Classic"):
    rows = page.locator("#players li")
    expect(rows).to_have_count(3)
    page.get_by_label("Remove player 3").click()
    for seat, name in enumerate(names):
        if seat >= 2:
            page.get_by_role("button", name="Add a player").click()
        rows.nth(seat).get_by_role("textbox").fill(name)
        rows.nth(seat).get_by_role("checkbox").set_checked(seat in computers)
    page.locator(".variant", has=page.get_by_text(variant, exact=True)).click()


def press(page, name):
    """By keyboard, since the page would take two quick clicks on one spot for a double tap."""
    page.get_by_role("button", name=name, exact=True).press("Enter")


def tick(page, label):
    """The key press after it keeps the next click from passing for the rest of a double tap."""
    page.get_by_label(label, exact=True).check()
    page.keyboard.press("Shift")


def some_time_later(page):
    """To the page, whatever is pressed from now on comes a second later than it does."""
    page.evaluate(
        """() => {
          const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
          const later = function () { return get.call(this) + 1000; };
          Object.defineProperty(Event.prototype, "timeStamp", { get: later });
        }"""
    )


def start(page, *answers):
    for button in ("Start the game", *answers):
        press(page, button)
    # Ticking a box that is ticked already does not wait for it to be shown.
    expect(page.locator("#game")).to_be_visible()
    tick(page, "Play fast")


def begin(page, names, url="/", first_seat=0, **choices):
    fix_setup(page, seed="demo", first_seat=first_seat)
    page.goto(url)
    set_up(page, names, **choices)
    start(page)


def resume(page, state, computers=()):
    """Open the table on a game that an earlier release saved."""
    page.goto("/healthz")
    game = {"state": state, "computers": list(computers), "log": []}
    page.evaluate("game => localStorage['left-center-right /'] = JSON.stringify(game)", game)
    page.goto("/")
    tick(page, "Play fast")


def offered(page):
    """Wait until the page offers a move or the game is over, and say which."""
    button = page.locator("#act[aria-disabled=false], [data-phase=finished] #act")
    button.wait_for()
    return button.inner_text()


def roll(page):
    """Make the move on offer, and wait until it has been shown."""
    offered(page)
    before = step(page)
    page.locator("#act").press("Enter")
    expect(page.locator("#game")).not_to_have_attribute("data-step", str(before))


def enter(page, *faces):
    """Play a roll of real dice."""
    tick(page, "Real dice")
    for face in faces:
        button = page.locator(f"#faces [aria-disabled=false][aria-label={face}]")
        button.press("Enter")
    roll(page)


def seat(page, name):
    return page.locator(".seat", has=page.get_by_text(name, exact=True))


def step(page):
    return int(page.locator("#game").get_attribute("data-step"))


def stored(page):
    return page.evaluate("JSON.parse(localStorage[`left-center-right ${location.pathname}`]).state")


def chips(page):
    """Each player's chips, once the page is seen to show what it has stored."""
    state = stored(page)
    held = [player["chips"] for player in state["players"]]
    for player in state["players"]:
        count = seat(page, player["name"]).locator(".count")
        expect(count).to_have_text(f"{player['chips']} chip{'s' * (player['chips'] != 1)}")
    expect(page.locator("#pot")).to_have_text(f"{state['pot']} in the pot")
    return held


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def is_in_sight(part):
    """Whether all of it is on the screen, with nothing over it."""
    return part.evaluate(
        """part => {
          const {top, bottom, left, right} = part.getBoundingClientRect();
          const x = (left + right) / 2;
          const seen = [top + 3, bottom - 3].map(y => document.elementFromPoint(x, y));
          return left >= 0 && right <= innerWidth && seen.every(found => part.contains(found));
        }"""
    )


def broken_words(page):
    """Each ordinary word that runs out of its card, or is split between lines."""
    return page.evaluate(
        """() => {
          const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
          const broken = [];
          for (let text; (text = texts.nextNode()); ) {
            const part = text.parentElement;
            if (!part.checkVisibility() || part.closest(".unseen, pre, a")) continue;
            for (const { 0: word, index } of text.data.matchAll(/(?<!\\S)\\S{2,14}(?!\\S)/g)) {
              const range = new Range();
              range.setStart(text, index);
              range.setEnd(text, index + word.length);
              const boxes = [...range.getClientRects()];
              const isSplit = new Set(boxes.map(({ top }) => top)).size > 1 && !word.includes("-");
              const edge = (part.closest(".card") ?? document.body).getBoundingClientRect().right;
              if (isSplit || boxes.some(({ right }) => right > edge)) broken.push(word);
            }
          }
          return broken;
        }"""
    )


def load_modules(page, *names):
    """Put what these modules of service/web export in `modules`, since a page's own are hidden."""
    entry = "".join(f'export * from "./{name}.js";' for name in names)
    options = "--bundle", "--global-name=modules"
    code = run("esbuild", *options, cwd=ROOT / "service/web", stdin=entry)
    page.evaluate(f"() => {{ {code}; window.modules = modules; }}")
