import pytest


@pytest.mark.parametrize("path", ["/", "/docs", "/verify"])
def test_a_page_may_load_only_from_its_own_origin(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self';" in policy


def test_a_file_is_revalidated_and_not_sent_again(client):
    first = client.get("/web/table/main.js")
    assert first.headers["Cache-Control"] == "no-cache"
    again = client.get("/web/table/main.js", headers={"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")
