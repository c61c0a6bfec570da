"""The system's Firefox, driven through its own Marionette protocol."""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.server import environment, free_port, wait_until


class Tab:
    """Each message is its length, a colon and JSON."""

    def __init__(self, connection):
        self.connection, self.stream = connection, connection.makefile("rb")
        self._read()
        self._call("NewSession")
        self._call("SetTimeouts", implicit=30_000)

    def open(self, url):
        self._call("Navigate", url=url)

    def click(self, selector):
        found = self._find(selector)
        wait_until(lambda: self._call("IsElementDisplayed", id=found))
        # Clear of any bar that is pinned to the bottom.
        script = "document.querySelector(arguments[0]).scrollIntoView({block: 'center'})"
        self._call("ExecuteScript", script=script, args=[selector])
        self._call("ElementClick", id=found)

    def text(self, selector):
        return self._call("GetElementText", id=self._find(selector))

    def _find(self, selector):
        (found,) = self._call("FindElement", using="css selector", value=selector).values()
        return found

    def _call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.connection.sendall(b"%d:%s" % (len(message), message))
        *_, error, result = self._read()
        assert not error, error["message"]
        return result.get("value")

    def _read(self):
        length = b""
        while (digit := self.stream.read(1)) not in (b":", b""):
            length += digit
        return json.loads(self.stream.read(int(length)))


@contextmanager
def firefox():
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    assert program, "install Firefox"

    def connect():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), timeout=60)

    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # With no names and no proxy, it can reach nothing but loopback.
        settings = {
            "marionette.port": port,
            "network.dns.disabled": "true",
            "network.proxy.type": 0,
        }
        lines = [f'user_pref("{name}", {value});' for name, value in settings.items()]
        Path(profile, "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        browser = subprocess.Popen(command, env=environment(HOME=profile))
        try:
            with wait_until(connect, 60) as connection:
                yield Tab(connection)
        finally:
            browser.terminate()
            browser.wait(30)
