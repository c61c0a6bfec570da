"""A small client for the service."""

from typing import Any

import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

Json = dict[str, Any]

# To connect, and then to be answered.
TIMEOUT_SECONDS = (3, 15)
# The service keeps nothing, so even a POST is safe to send again. `Retry-After` is obeyed.
RETRY = Retry(
    total=3,
    backoff_factor=0.2,
    allowed_methods={"GET", "POST"},
    status_forcelist={429, 502, 503, 504},
    raise_on_status=False,
)


class Refused(Exception):
    """The service's own error. Branch on `code`, which is stable."""

    def __init__(self, problem: Json) -> None:
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.code: str = problem["code"]
        self.problem = problem


class Client:
    def __init__(self, url: str) -> None:
        self.url = url.rstrip("/")
        self.session = requests.Session()
        self.session.mount(self.url, HTTPAdapter(max_retries=RETRY))

    def post(self, route: str, **body: Any) -> Json:
        answer = self.session.post(f"{self.url}/v1/{route}", json=body, timeout=TIMEOUT_SECONDS)
        if answer.headers.get("Content-Type") == "application/problem+json":
            raise Refused(answer.json())
        answer.raise_for_status()
        read: Json = answer.json()
        return read
