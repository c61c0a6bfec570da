import gzip
import os
import re
from urllib.parse import urljoin

import pytest

from service.api import pages, sending
from service.app import create_app

PAGES = ["/", "/docs", "/verify/", "/verify/index.html"]
FILES = ["/verify/player.js", "/verify/checker.js", "/table.css", "/docs/swagger-ui-bundle.js"]
SPECS = ["/openapi.json", "/openapi.yaml", "/openapi-3.0.json"]
GZIP = {"Accept-Encoding": "br, gzip"}


@pytest.fixture(scope="module")
def http():
    return create_app({}).test_client()


@pytest.mark.parametrize("path", PAGES)
def test_a_page_runs_only_its_own_scripts_even_without_its_headers(http, path):
    page = http.get(path)
    (own,) = re.findall(r'"Content-Security-Policy" content="(.*?)"', page.text)
    assert page.headers["Content-Security-Policy"] == f"{own}; frame-ancestors 'none'"
    assert own.startswith("default-src 'none'; ")
    sources = {word for rule in own.split("; ") for word in rule.split()[1:]}
    assert sources - {"'none'"} == {"'self'", *["data:"] * (path == "/docs")}
    assert ("connect-src" in own) == (not path.startswith("/verify"))


@pytest.mark.parametrize(
    ("path", "loaded"),
    [
        ("/", "icon.svg table.css table.js"),
        ("/verify/", "checker.css checker.js"),
        ("/verify/index.html", "checker.css checker.js"),
        (
            "/docs",
            "icon.svg openapi.json docs/swagger-ui.css docs/swagger-ui-bundle.js docs.css docs.js",
        ),
    ],
)
def test_a_pages_html_has_nothing_inline_and_nothing_of_one_release(http, path, loaded):
    """A cache may still hold it after an upgrade, so never change these names or this id."""
    html = http.get(path).text
    assert re.findall(r' (?:src|href)="(.*?)"', html) == loaded.split()
    assert {http.get(urljoin(path, name)).status_code for name in loaded.split()} == {200}
    assert re.findall(r"<style|<script[^>]*>[^<]| style=| on\w+=", html) == []
    assert re.fullmatch(r'\s*<p id="loading"[^<]*</p>\s*', re.split("</?body>", html)[1])


@pytest.mark.parametrize("name", ["README.md", "main.js", "rules.js", "style.css", "package.json"])
def test_no_source_file_is_served(http, name):
    assert http.get(f"/verify/{name}").status_code == 404


@pytest.mark.parametrize("path", [*FILES, *SPECS, "/icon.svg", "/docs/oauth2-redirect.html"])
def test_a_file_with_no_policy_of_its_own_can_run_nothing_and_is_never_sniffed(http, path):
    headers = http.get(path).headers
    assert headers["Content-Security-Policy"] == "default-src 'none'; frame-ancestors 'none'"
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("headers", [{}, GZIP])
def test_all_who_ask_for_a_file_share_one_copy_of_it(http, headers):
    path = "/docs/swagger-ui-bundle.js"
    (first,), (second,) = (http.get(path, headers=headers).response for _ in range(2))
    assert first is second


def test_the_players_module_imports_nothing(http):
    module = http.get("/verify/player.js")
    assert module.mimetype == "text/javascript"
    assert re.findall(r"\bimport\b(?!\.meta)", module.text) == []


@pytest.mark.parametrize("path", PAGES + FILES + SPECS)
def test_it_is_compressed_for_whoever_accepts_that_and_is_not_sent_again(http, path):
    plain, packed = http.get(path), http.get(path, headers=GZIP)
    assert (gzip.decompress(packed.data), packed.content_encoding) == (plain.data, "gzip")
    assert (plain.content_encoding, plain.headers["Vary"]) == (None, "Accept-Encoding")
    assert http.get(path, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data
    assert plain.headers["Cache-Control"] == "no-cache"
    again = http.get(path, headers={"If-None-Match": packed.headers["ETag"], **GZIP})
    assert (again.status_code, again.data) == (304, b"")


def test_a_tag_follows_the_content_and_not_its_date_or_size(http, tmp_path, monkeypatch):
    def tag(text, date):
        (tmp_path / "index.html").write_text(text)
        os.utime(tmp_path / "index.html", (date, date))
        return http.get("/").headers["ETag"]

    monkeypatch.setattr(pages, "_SITE", str(tmp_path))
    assert tag("one", 1) == tag("one", 2) != tag("two", 2)


def test_a_file_is_compressed_only_once(http, monkeypatch):
    first = http.get("/", headers=GZIP).data
    monkeypatch.delattr(sending.gzip, "compress")
    assert http.get("/", headers=GZIP).data == first


@pytest.mark.parametrize("path", ["/healthz", "/metrics"])
def test_no_cache_may_keep_a_sign_of_life(http, path):
    assert http.get(path).headers["Cache-Control"] == "no-store"
