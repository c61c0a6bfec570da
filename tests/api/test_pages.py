import gzip
import os
import re

import pytest

from service.api import pages, sending
from service.app import create_app

PAGES = ["/", "/docs", "/verify/", "/verify/index.html"]
FILES = ["/verify/player.js", "/verify/main.js", "/docs/swagger-ui-bundle.js"]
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
    assert {word for word in sources if "sha256" not in word} <= {"'none'", "'self'", "data:"}
    assert ("'self'" in own) == (not path.startswith("/verify"))


@pytest.mark.parametrize("path", ["/", "/verify/"])
def test_a_page_is_one_piece(http, path):
    assert re.findall(r'<(?:script|link)[^>]* (?:src|href)="(?!data:)', http.get(path).text) == []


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
        (tmp_path / "table.html").write_text(text)
        os.utime(tmp_path / "table.html", (date, date))
        return http.get("/").headers["ETag"]

    monkeypatch.setattr(pages, "_BUILT", str(tmp_path))
    assert tag("one", 1) == tag("one", 2) != tag("two", 2)


def test_a_file_is_compressed_only_once(http, monkeypatch):
    first = http.get("/", headers=GZIP).data
    monkeypatch.delattr(sending.gzip, "compress")
    assert http.get("/", headers=GZIP).data == first


@pytest.mark.parametrize("path", ["/healthz", "/metrics"])
def test_no_cache_may_keep_a_sign_of_life(http, path):
    assert http.get(path).headers["Cache-Control"] == "no-store"
