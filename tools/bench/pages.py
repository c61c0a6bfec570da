"""How long each page takes on a phone's connection, and the server to start."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.server import Process, free_port
from tools.bench.gauges import unpinned

SLOW = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
# What is on each page once it can be used.
READY = {"/": "#variants input", "/verify/": "main:not(:has(#unsupported))", "/docs": ".opblock"}
WATCH = """new MutationObserver(() => {
  if (document.querySelector(%r)) window.readyAt ??= performance.now();
}).observe(document, { childList: true, subtree: true })"""


def started(environment):
    port, began = free_port(), time.perf_counter()
    program = Path(environment, "bin/left-center-right").resolve()
    server = Process([program, "serve", "--port", str(port), "--workers", "1"], port)
    return server, time.perf_counter() - began


def visits(browser, server, path):
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.add_init_script(WATCH % READY[path])
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW)
        for visit in ("first", "second"):
            page.goto(server.url + path)
            # Not `wait_for_function`, whose `eval` the page's policy forbids.
            page.locator(READY[path]).first.wait_for(state="attached")
            yield f"`{path}`, a {visit} visit", page.evaluate("readyAt") / 1000
            page.goto("about:blank")


def timings(environments, rounds):
    """For each case, the median seconds in each environment."""
    runs = {}
    with unpinned(), sync_playwright() as playwright, ExitStack() as stack:
        browser = stack.enter_context(launch(playwright))
        for _ in range(rounds):
            for place, environment in enumerate(environments):
                server, starting = started(environment)
                with server:
                    cases = [case for path in READY for case in visits(browser, server, path)]
                for name, seconds in [*cases, ("from `serve` to its first answer", starting)]:
                    runs.setdefault(name, [[] for _ in environments])[place].append(seconds)
    return {name: list(map(median, each)) for name, each in runs.items()}


def measure(_, rounds):
    for name, (seconds,) in timings([sys.prefix], rounds).items():
        yield name, f"{seconds:.2f} s"


def beside(checkout, rounds):
    for name, (own, other) in timings([sys.prefix, Path(checkout, ".venv")], rounds).items():
        yield name, f"{other / own:.1f} times as fast ({own:.2f} against {other:.2f} s)"
