import pytest

from service.app import create_app

PREFLIGHT = {
    "Origin": "https://app.example",
    "Access-Control-Request-Method": "POST",
    "Access-Control-Request-Headers": "content-type,x-b3.trace_id,a!#$%&'*+^`|~z",
}


@pytest.mark.parametrize("path", ["/healthz", "/nope", "/v1/games"])
def test_every_answer_can_be_read_from_any_origin(client, path):
    headers = client.get(path, headers={"Origin": "https://app.example"}).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert "X-Request-ID" in headers["Access-Control-Expose-Headers"]
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]


@pytest.mark.parametrize(("path", "status"), [("/v1/games/roll", 200), ("/v1/misspelt", 204)])
def test_a_preflight_is_allowed_and_cached(client, path, status):
    answer = client.request("OPTIONS", path, headers=PREFLIGHT)
    assert answer.status_code == status
    assert "POST" in answer.headers["Access-Control-Allow-Methods"]
    assert (
        answer.headers["Access-Control-Allow-Headers"]
        == "content-type,x-b3.trace_id,a!#$%&'*+^`|~z"
    )
    assert answer.headers["Access-Control-Max-Age"] == "86400"


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [
        ("https://app.example", True),
        ("capacitor://localhost", True),
        ("https://app.example.evil.example", False),
        ("https://appxexample", False),
        ("http://app.example", False),
        ("null", False),
    ],
)
def test_origins_can_be_narrowed(origin, allowed):
    origins = "https://App.example:443/, capacitor://localhost"
    app = create_app({"LCR_CORS_ORIGINS": origins, "LCR_ACCESS_LOG": "off"})
    headers = app.test_client().get("/nope", headers={"Origin": origin}).headers
    assert headers.get("Access-Control-Allow-Origin") == (origin if allowed else None)
    assert headers["Vary"] == "Origin"
