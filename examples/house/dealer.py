"""Calls to the game service. Never make one inside a transaction, since it may take seconds."""

import os
import threading
from typing import Any

import requests
from house_settings import Json

TIMEOUT_SECONDS = 2
# Half of a process's threads, so that a service that hangs cannot hold up those who only look.
MOST_CALLS = 16


class ServiceDown(Exception):
    """It did not answer. It keeps nothing, so the call can be made again."""


class ServiceRefused(Exception):
    """It will not take this request, for example because the game's key was dropped."""

    def __init__(self, sentence: str, code: str | None) -> None:
        super().__init__(sentence)
        self.code = code


class Dealer:
    def __init__(self, service: str, dealer_key: str) -> None:
        self.service, self.dealer_key = service.rstrip("/"), dealer_key
        self.calls = threading.Semaphore(MOST_CALLS)

    def post(self, path: str, **body: Any) -> Json:
        answer = self.request("POST", f"/v1/{path}", body | {"dealer_key": self.dealer_key})
        try:
            found: Json = answer.json()
        except requests.JSONDecodeError:
            # A proxy's own error page.
            raise ServiceDown(f"{answer.status_code} {answer.reason}") from None
        if answer.status_code == 200:
            return found
        cause = f"{answer.status_code} {found.get('detail')!r}"
        if answer.status_code in (403, 409, 422):
            raise ServiceRefused(cause, found.get("code"))
        raise ServiceDown(cause)

    def public_keys(self) -> list[str]:
        return [key["public_key"] for key in self.post("public-keys")["keys"]]

    def request(self, method: str, path: str, body: Json | None = None) -> requests.Response:
        if not self.calls.acquire(timeout=0.5):
            raise ServiceDown("Too many calls are waiting.")
        try:
            with requests.Session() as session:
                # The dealer key goes only to the service: not to `http_proxy`, nor on a redirect.
                session.trust_env = False
                session.verify = os.environ.get("REQUESTS_CA_BUNDLE") or True
                url = self.service + path
                return session.request(
                    method, url, json=body, timeout=TIMEOUT_SECONDS, allow_redirects=False
                )
        except requests.RequestException as error:
            # Its own text may hold the service's address, and so a password.
            raise ServiceDown(type(error).__name__) from None
        finally:
            self.calls.release()
