"""Debian's WebKitGTK, on a virtual screen. It is Safari's engine, and not Safari itself."""

import subprocess
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.options import Options

from tests.support.server import Process, free_port, wait_until


class Tab:
    """The same calls as Firefox's."""

    def __init__(self, driver):
        self.driver = driver
        driver.implicitly_wait(30)

    def open(self, url):
        self.driver.get(url)

    def click(self, selector):
        found = self._find(selector)
        wait_until(found.is_displayed)
        # Clear of any bar that is pinned to the bottom.
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
        found.click()

    def type(self, selector, text):
        self.click(selector)
        self._find(selector).send_keys(text)

    def text(self, selector):
        text = self.driver.execute_script("return arguments[0].innerText", self._find(selector))
        # In the POSIX locale, it writes a space after the dollar sign.
        return text.replace("$\u00a0", "$")

    def _find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)


@contextmanager
def webkit():
    # Xvfb picks a free display, and prints its number once it is ready.
    screen = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE
    )
    with screen, TemporaryDirectory(ignore_cleanup_errors=True) as home:
        try:
            port, display = free_port(), f":{int(screen.stdout.readline())}"
            command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
            with (
                Process(command, port, "/status", DISPLAY=display, HOME=home) as server,
                webdriver.Remote(server.url, options=Options()) as driver,
            ):
                yield Tab(driver)
        finally:
            screen.terminate()
